package dev.mirrorwarp.sim.kit;

import static java.time.Duration.ofMillis;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;

/** Players run and jump. */
final class RaceGame {
    record Stick(float throttle, boolean jump) {
        Stick {
            if (throttle > 100) {
                throw new IllegalArgumentException("too hard");
            }
        }
    }

    record Reset() {}

    record Jumped(PlayerId by) {}

    record Land() {}

    static final Stick IDLE = new Stick(0, false);
    static final Stick GO = new Stick(1, false);
    static final Stick JUMP = new Stick(0, true);
    static final Table<PlayerId, Stick> STICKS =
            Table.of("sticks", PlayerId.class, Stick.class).orElse(IDLE);
    static final Table<PlayerId, Double> DISTANCE = Table.of("distance", PlayerId.class, Double.class);
    static final Table<PlayerId, Boolean> JUMPING =
            Table.of("jumping", PlayerId.class, Boolean.class).orElse(false);
    static final Table<String, Integer> COUNT =
            Table.of("count", String.class, Integer.class).orElse(0);

    private RaceGame() {}

    static Game.Builder game() {
        return game(60);
    }

    static Game.Builder game(int stepsPerSecond) {
        return Game.builder("race")
                .step(stepsPerSecond, STICKS, RaceGame::step)
                .show(STICKS, Audience.room())
                .show(DISTANCE, Audience.room())
                .table(JUMPING)
                .table(COUNT)
                .effect(Jumped.class)
                .timer(Land.class, (land, world) -> count("landings", world))
                .command(Reset.class, (reset, world) -> world.put(DISTANCE, world.player(), 0.0))
                .onJoin(world -> world.put(DISTANCE, world.player(), 0.0));
    }

    static void step(World world) {
        count("steps", world);
        world.scan(DISTANCE).forEach((player, distance) -> {
            Stick stick = world.get(STICKS, player);
            world.put(DISTANCE, player, distance + stick.throttle);
            if (stick.jump && !world.get(JUMPING, player)) {
                world.emit(Audience.room(), new Jumped(player));
                world.schedule(ofMillis(100), new Land());
            }
            world.put(JUMPING, player, stick.jump);
        });
    }

    static void count(String what, World world) {
        world.put(COUNT, what, world.get(COUNT, what) + 1);
    }
}
