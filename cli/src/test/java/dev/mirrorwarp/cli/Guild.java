package dev.mirrorwarp.cli;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.FinalHandler;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A game that stores one of everything, for the tests of upgrades. Stored worlds hold its tables and records, so do not change
 * those. The released version loads this class too, so it may use only the API of that release.
 */
public final class Guild {
    sealed interface Gear {}

    record Sword(int damage, Optional<String> rune) implements Gear {}

    record Pouch(Map<String, Long> gems, List<Double> weights) implements Gear {}

    record Hero(String name, String town, Gear gear) {}

    record Write(int number) {}

    record Enlist(Hero hero) {}

    record Dismiss(String name) {}

    record Grant(long gold) {}

    record Divide(int shares) {}

    record Announce(String text) {}

    record SetBell(String label, boolean named, long delayMillis) {}

    record StartTicking() {}

    record Cancel(String timer) {}

    record Ring(String label, long setAtMillis) {}

    record Tick() {}

    record Announced(String text) {}

    /** How long an absent player keeps their seat, and an empty room stays open. */
    static final Duration GRACE = Duration.ofSeconds(30);

    /** Enough changes in each cut that a mirror puts off folding it into the stored rows. */
    static final int CELLS_PER_TICK = 300;

    static final Table<String, Hero> HEROES = Table.of("heroes", String.class, Hero.class);
    static final Index<String, Hero, String> HEROES_BY_TOWN = Index.of(HEROES, String.class, (name, hero) -> hero.town);
    static final Table<String, Long> TOTALS =
            Table.of("totals", String.class, Long.class).orElse(0L);
    static final Table<Integer, Integer> WRITTEN = Table.of("written", Integer.class, Integer.class);
    static final Table<PlayerId, Integer> JOINS =
            Table.of("joins", PlayerId.class, Integer.class).orElse(0);
    static final Table<PlayerId, Integer> LEAVES =
            Table.of("leaves", PlayerId.class, Integer.class).orElse(0);
    static final Table<String, Long> RANG_AFTER_MILLIS = Table.of("rang", String.class, Long.class);
    static final Table<Integer, Long> CELLS = Table.of("cells", Integer.class, Long.class);

    private Guild() {}

    public static Game game() {
        return withHandler((effect, id, room) -> {});
    }

    static Game withHandler(FinalHandler<Announced> handler) {
        return Game.builder("guild")
                .capacity(2)
                .grace(GRACE)
                .closeWhenEmptyFor(GRACE)
                .show(HEROES, Audience.room())
                .index(HEROES_BY_TOWN)
                .show(WRITTEN, Audience.room())
                .table(TOTALS)
                .table(JOINS)
                .table(LEAVES)
                .table(RANG_AFTER_MILLIS)
                .table(CELLS)
                .onJoin(world -> world.put(JOINS, world.player(), world.get(JOINS, world.player()) + 1))
                .onLeave(world -> world.put(LEAVES, world.player(), world.get(LEAVES, world.player()) + 1))
                .onClose(world -> world.emit(
                        Audience.nobody(),
                        new Announced("closed on " + world.scan(HEROES).keySet())))
                .command(
                        Write.class,
                        (write, world) -> world.put(WRITTEN, world.scan(WRITTEN).size(), write.number))
                .serverCommand(Enlist.class, (enlist, world) -> world.put(HEROES, enlist.hero.name, enlist.hero))
                .serverCommand(Dismiss.class, (dismiss, world) -> world.remove(HEROES, dismiss.name))
                .serverCommand(Grant.class, Guild::grant)
                .serverCommand(
                        Divide.class,
                        (divide, world) -> world.put(TOTALS, "gold", world.get(TOTALS, "gold") / divide.shares))
                .serverCommand(
                        Announce.class,
                        (announce, world) -> world.emit(Audience.nobody(), new Announced(announce.text)))
                .serverCommand(SetBell.class, Guild::setBell)
                .serverCommand(
                        StartTicking.class, (start, world) -> world.repeat("tick", Duration.ofMillis(100), new Tick()))
                .serverCommand(Cancel.class, (cancel, world) -> world.cancel(cancel.timer))
                .timer(
                        Ring.class,
                        (ring, world) -> world.put(
                                RANG_AFTER_MILLIS, ring.label, world.time().toMillis() - ring.setAtMillis))
                .timer(Tick.class, (tick, world) -> tick(world))
                .onFinal(Announced.class, handler)
                .build();
    }

    private static void grant(Grant grant, World world) {
        long gold = world.get(TOTALS, "gold");
        if (gold + grant.gold < 0) {
            throw world.reject("there is only " + gold);
        }
        world.put(TOTALS, "gold", gold + grant.gold);
    }

    private static void setBell(SetBell bell, World world) {
        Ring ring = new Ring(bell.label, world.time().toMillis());
        if (bell.named) {
            world.schedule(bell.label, Duration.ofMillis(bell.delayMillis), ring);
        } else {
            world.schedule(Duration.ofMillis(bell.delayMillis), ring);
        }
    }

    private static void tick(World world) {
        long ticks = world.get(TOTALS, "ticks") + 1;
        world.put(TOTALS, "ticks", ticks);
        for (int cell = 0; cell < CELLS_PER_TICK; cell++) {
            world.put(CELLS, cell, world.find(CELLS, cell).orElse(0L) + 1);
        }
        world.emit(Audience.nobody(), new Announced("tick " + ticks));
    }
}
