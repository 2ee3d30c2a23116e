package dev.mirrorwarp.sim.recording;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Ranking;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.sim.kit.TestMesh;
import java.time.Duration;

/** A game with one of everything that a recording has to hold. A test changes a rule by setting a field before it builds the game. */
final class Darts {
    static final Table<PlayerId, Integer> SCORES =
            Table.of("scores", PlayerId.class, Integer.class).orElse(0);
    static final Table<PlayerId, Integer> AIMS =
            Table.of("aims", PlayerId.class, Integer.class).orElse(0);
    static final Table<PlayerId, Integer> LUCK = Table.of("luck", PlayerId.class, Integer.class);
    static final Table<PlayerId, Push> PUSHES = Table.of("pushes", PlayerId.class, Push.class);
    static final Table<Integer, Integer> BOARD =
            Table.of("board", Integer.class, Integer.class).orElse(0);

    static final Ranking<PlayerId, Integer, Integer> LEADERS =
            Ranking.descending(SCORES, Integer.class, (player, score) -> score);

    record Aim(int ring) {}

    record Throw() {}

    record Push(int by) {}

    record Hit(int points) {}

    record Tip(PlayerId player, int points) {}

    record Reload(PlayerId player) {}

    int bullseye = 50;
    int drift = 1;
    int highestRing = 25;
    boolean announces = true;
    boolean rewritesTheAim;
    boolean locks;
    int reloadMillis = 300;

    /** The step also writes another row, once, when the board reaches this. */
    int markAt = -1;

    Game game() {
        return builder().build();
    }

    Game.Builder builder() {
        return withoutStep()
                .step(20, PUSHES, world -> world.scan(PUSHES).values().forEach(push -> push(push.by, world)));
    }

    void push(int by, World world) {
        world.put(BOARD, 0, world.get(BOARD, 0) + drift * by);
        if (by != 0 && world.get(BOARD, 0) == markAt) {
            world.put(BOARD, 666, 1);
        }
    }

    Game.Builder withoutStep() {
        return Game.builder("darts")
                .show(SCORES, Audience.room())
                .show(LUCK, Audience.owner())
                .index(LEADERS)
                .table(AIMS)
                .table(BOARD)
                .effect(Hit.class)
                .command(Aim.class, (aim, world) -> world.put(AIMS, world.player(), aim.ring))
                .command(Throw.class, (thrown, world) -> score(world))
                .timer(
                        Reload.class,
                        (reload, world) -> world.put(
                                LUCK,
                                reload.player,
                                world.rank(LEADERS, reload.player).orElseThrow() + world.random(1_000_000)))
                .message(
                        Tip.class,
                        (tip, world) -> world.put(SCORES, tip.player, world.get(SCORES, tip.player) + tip.points))
                .serverCommand(Tip.class, (tip, world) -> world.send(TestMesh.ROOM, tip));
    }

    private void score(World world) {
        int ring = world.get(AIMS, world.player());
        if (ring > highestRing) {
            throw world.reject("off the board");
        }
        int points = ring == 25 ? bullseye : ring;
        world.put(SCORES, world.player(), world.get(SCORES, world.player()) + points);
        world.schedule(Duration.ofMillis(reloadMillis), new Reload(world.player()));
        if (announces) {
            world.emit(Audience.room(), new Hit(points));
        }
        if (locks) {
            world.lock();
        }
        if (rewritesTheAim) {
            world.put(AIMS, world.player(), ring);
        }
    }
}
