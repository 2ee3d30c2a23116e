package dev.mirrorwarp.lab.experiment;

import dev.mirrorwarp.lab.report.Numbers;
import dev.mirrorwarp.sim.Route;
import java.util.Random;

/** A lognormal distribution of durations, by its own mean and standard deviation, as the papers give them. */
public record Lognormal(double meanMillis, double sdMillis) implements Route.Latency {
    /**
     * Uses StrictMath and a generator with a specified algorithm, so that a seed gives the same values in every JVM.
     */
    @Override
    public long drawMicros(Random random) {
        if (meanMillis == 0) {
            return 0;
        }
        double variance = StrictMath.log1p(sdMillis * sdMillis / (meanMillis * meanMillis));
        return Math.round(
                1_000 * meanMillis * StrictMath.exp(StrictMath.sqrt(variance) * random.nextGaussian() - variance / 2));
    }

    /** The mean and the deviation, as in {@code 30/10}. */
    String label() {
        return Numbers.plain(meanMillis) + "/" + Numbers.plain(sdMillis);
    }
}
