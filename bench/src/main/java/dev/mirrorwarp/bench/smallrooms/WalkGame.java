package dev.mirrorwarp.bench.smallrooms;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Precision;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.bench.colyseus.SharedGrid;
import java.util.Map;

/** Players walk in one of eight headings, on a field whose edges wrap. {@code bench/colyseus/walk.js} is the same game. */
public final class WalkGame {
    static final int STEPS_PER_SECOND = 20;
    static final int HEADINGS = 8;

    /** The heading of a player who has not pressed anything yet. */
    static final int STILL = 0;

    /** What a player presses: a heading from 1 to 8. */
    public record Stick(int heading) {
        public Stick {
            heading = Math.max(STILL, Math.min(HEADINGS, heading));
        }
    }

    /** A player's row, which the whole room sees. */
    public record Walker(
            @Precision(SharedGrid.SPACING) float x,
            @Precision(SharedGrid.SPACING) float y,
            int heading) {}

    static final Table<PlayerId, Walker> WALKERS = Table.of("walkers", PlayerId.class, Walker.class);
    private static final Table<PlayerId, Stick> STICKS =
            Table.of("sticks", PlayerId.class, Stick.class).orElse(new Stick(STILL));

    // A step's distance, by heading.
    private static final float[] EAST = {0, 5, 3.5f, 0, -3.5f, -5, -3.5f, 0, 3.5f};
    private static final float[] NORTH = {0, 0, 3.5f, 5, 3.5f, 0, -3.5f, -5, -3.5f};

    private WalkGame() {}

    static Game counting(StepCounter counter) {
        return Game.builder("walk")
                .step(STEPS_PER_SECOND, STICKS, world -> counter.count(world, step(world)))
                .table(STICKS)
                .show(WALKERS, Audience.room())
                .onJoin(world -> world.put(
                        WALKERS,
                        world.player(),
                        new Walker(world.random(SharedGrid.SIZE), world.random(SharedGrid.SIZE), STILL)))
                .build();
    }

    /** Returns how many players turned. */
    private static int step(World world) {
        int turns = 0;
        for (Map.Entry<PlayerId, Walker> row : world.scan(WALKERS).entrySet()) {
            Walker walker = row.getValue();
            int heading = world.get(STICKS, row.getKey()).heading();
            if (heading != walker.heading()) {
                turns++;
            }
            world.put(
                    WALKERS,
                    row.getKey(),
                    new Walker(wrap(walker.x() + EAST[heading]), wrap(walker.y() + NORTH[heading]), heading));
        }
        return turns;
    }

    private static float wrap(float coordinate) {
        return (coordinate + SharedGrid.SIZE) % SharedGrid.SIZE;
    }
}
