package dev.mirrorwarp.sim.recording;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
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

    Game game() {
        return builder().build();
    }

    Game.Builder builder() {
        return Game.builder("darts")
                .show(SCORES, Audience.room())
                .show(LUCK, Audience.owner())
                .table(AIMS)
                .table(BOARD)
                .effect(Hit.class)
                .step(
                        20,
                        PUSHES,
                        world -> world.scan(PUSHES)
                                .values()
                                .forEach(push -> world.put(BOARD, 0, world.get(BOARD, 0) + drift * push.by)))
                .command(Aim.class, (aim, world) -> world.put(AIMS, world.player(), aim.ring))
                .command(Throw.class, (thrown, world) -> score(world))
                .timer(Reload.class, (reload, world) -> world.put(LUCK, reload.player, world.random(1_000_000)))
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
        world.schedule(Duration.ofMillis(300), new Reload(world.player()));
        if (announces) {
            world.emit(Audience.room(), new Hit(points));
        }
        if (rewritesTheAim) {
            world.put(AIMS, world.player(), ring);
        }
    }
}
