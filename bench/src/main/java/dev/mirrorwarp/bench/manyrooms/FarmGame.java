package dev.mirrorwarp.bench.manyrooms;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;

/** Each room is a farm of four plots, which hold 1 kB between them. */
final class FarmGame {
    static final int PLOTS = 4;
    static final int CROP_BYTES = 256;

    record Plot(String crop, long tended) {}

    /** Reads all plots and changes one. It fails if a plot is missing, so a room that woke empty does not pass unnoticed. */
    record Tend() {}

    /** The timer that some farms have. It is not due while the study runs. */
    record Harvest() {}

    static final Table<Integer, Plot> PLOT = Table.of("plot", Integer.class, Plot.class);
    static final Game GAME = Game.builder("farm")
            .table(PLOT)
            .command(Tend.class, (tend, world) -> tend(world))
            .timer(Harvest.class, (harvest, world) -> world.remove(PLOT, 0))
            .build();

    private FarmGame() {}

    private static void tend(World world) {
        long tended = 0;
        for (int plot = 0; plot < PLOTS; plot++) {
            tended += world.get(PLOT, plot).tended;
        }
        int next = (int) (tended % PLOTS);
        Plot plot = world.get(PLOT, next);
        world.put(PLOT, next, new Plot(plot.crop, plot.tended + 1));
    }
}
