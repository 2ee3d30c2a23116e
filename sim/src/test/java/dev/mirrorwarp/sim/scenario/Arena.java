package dev.mirrorwarp.sim.scenario;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import java.time.Duration;
import java.util.List;

/** The game that the scenarios play. Each command is the smallest that shows one behaviour. */
final class Arena {
    static final Table<PlayerId, Integer> POSITION =
            Table.of("position", PlayerId.class, Integer.class).orElse(0);
    static final Table<PlayerId, Integer> LIFE =
            Table.of("life", PlayerId.class, Integer.class).orElse(0);
    static final Table<PlayerId, String> NOTE = Table.of("note", PlayerId.class, String.class);
    static final Table<String, Long> NUMBER =
            Table.of("number", String.class, Long.class).orElse(0L);
    static final Table<String, PlayerId> OWNER = Table.of("owner", String.class, PlayerId.class);
    static final Table<Id, Integer> MONSTER = Table.of("monster", Id.class, Integer.class);
    static final Table<String, Integer> TILE = Table.of("tile", String.class, Integer.class);

    static final long TICK_MILLIS = 20;
    static final Duration COOLDOWN = Duration.ofMillis(500);

    /** An overwrite, guarded by the player's life number. */
    record Move(int x) {}

    /** A move that the home allows once in each {@link #COOLDOWN}. Its check throws if {@code x} is negative. */
    record Dash(int x) {}

    record Respawn(PlayerId player) {}

    record Look(PlayerId at) {}

    record Saw(int x) {}

    /** An overwrite of any size. */
    record Write(String text) {}

    /** An overwrite of any number of keys. */
    record Paint(int tiles, int colour) {}

    /** Conflicts with every other, and gives another result in any other order. */
    record Mix(int n) {}

    record Take(String item) {}

    record Took(PlayerId player) {}

    /** Makes one monster more than the number that {@link Mix} keeps. */
    record Spawn() {}

    record Census() {}

    record Counted(List<Id> monsters) {}

    record StartTicking() {}

    record Tick() {}

    static final Game GAME = builder(Arena::mix).build();

    private Arena() {}

    static long mix(long before, int n) {
        return before * 31 + n;
    }

    interface Mixer {
        long mix(long before, int n);
    }

    static Game.Builder builder(Mixer mixer) {
        return Game.builder("arena")
                .table(POSITION)
                .table(LIFE)
                .table(NOTE)
                .table(NUMBER)
                .table(OWNER)
                .table(MONSTER)
                .table(TILE)
                .effect(Saw.class)
                .effect(Took.class)
                .effect(Counted.class)
                .command(Move.class, (move, world) -> world.put(POSITION, world.player(), move.x()))
                .guard(Move.class, LIFE)
                .command(Dash.class, Arena::isRested, (dash, world) -> world.put(POSITION, world.player(), dash.x()))
                .command(Respawn.class, Arena::respawn)
                .command(
                        Look.class,
                        (look, world) -> world.emit(Audience.room(), new Saw(world.get(POSITION, look.at()))))
                .command(Write.class, (write, world) -> world.put(NOTE, world.player(), write.text()))
                .command(Paint.class, Arena::paint)
                .command(
                        Mix.class,
                        (mix, world) -> world.put(NUMBER, "mix", mixer.mix(world.get(NUMBER, "mix"), mix.n())))
                .command(Take.class, Arena::take)
                .command(Spawn.class, Arena::spawn)
                .command(Census.class, Arena::census)
                .command(
                        StartTicking.class,
                        (start, world) -> world.repeat("tick", Duration.ofMillis(TICK_MILLIS), new Tick()))
                .timer(Tick.class, (tick, world) -> world.put(NUMBER, "ticks", world.get(NUMBER, "ticks") + 1));
    }

    private static boolean isRested(Dash dash, Home home) {
        if (dash.x() < 0) {
            throw new IllegalStateException("off the map");
        }
        return home.sinceLast().compareTo(COOLDOWN) >= 0;
    }

    private static void respawn(Respawn respawn, World world) {
        world.put(LIFE, respawn.player(), world.get(LIFE, respawn.player()) + 1);
        world.put(POSITION, respawn.player(), 0);
    }

    private static void paint(Paint paint, World world) {
        for (int i = 0; i < paint.tiles(); i++) {
            world.put(TILE, "-".repeat(100) + i, paint.colour());
        }
    }

    private static void take(Take take, World world) {
        if (world.has(OWNER, take.item())) {
            throw world.reject("taken");
        }
        world.put(OWNER, take.item(), world.player());
        world.emit(Audience.room(), new Took(world.player()));
    }

    private static void spawn(Spawn spawn, World world) {
        for (int i = 0; i <= world.get(NUMBER, "mix"); i++) {
            world.put(MONSTER, world.newId(), i);
        }
    }

    private static void census(Census census, World world) {
        world.emit(Audience.room(), new Counted(List.copyOf(world.scan(MONSTER).keySet())));
    }
}
