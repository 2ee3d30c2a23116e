package dev.mirrorwarp.lab.experiment;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.replay.MatchDriver;
import dev.mirrorwarp.lab.replay.MirrorMetrics;
import dev.mirrorwarp.lab.report.Chart;
import dev.mirrorwarp.lab.report.Numbers;
import dev.mirrorwarp.lab.report.Page;
import java.util.List;
import java.util.function.Function;

/** One paper's experiment: what to play, and how to read the results. */
public abstract sealed class Experiment permits RioExperiment, TestbedExperiment, DramaExperiment {
    /** Plays one setting with one seed. */
    interface Trial {
        Results run(MatchDriver driver, long seed);
    }

    abstract List<Trial> trials();

    abstract Page.Section section(Results results);

    /** What the paper says. */
    abstract List<Claim> published(Results results);

    /** What Mirrorwarp says of its defaults, on the same load. */
    abstract List<Claim> ours(Results results);

    /** A line over shares from 0 to 1, which it shows as percentages. */
    static Chart.Series overShares(String label, int colour, List<Double> shares, Function<Double, Estimate> y) {
        return new Chart.Series(
                label,
                colour,
                false,
                shares.stream().map(share -> y.apply(share).at(100 * share)).toList());
    }

    static double perEvent(MirrorMetrics mirror, Counter counter, Trace trace) {
        return (double) mirror.count(counter) / trace.rows().size();
    }

    /** The mean over mirrors. */
    static double perEvent(List<MirrorMetrics> mirrors, Counter counter, Trace trace) {
        return mirrors.stream()
                .mapToDouble(mirror -> perEvent(mirror, counter, trace))
                .average()
                .orElseThrow();
    }

    /**
     * How many commands were refused for load. Each refusal delays the match, so any at all mean that the load was
     * lighter than requested.
     */
    static double refusals(List<MirrorMetrics> mirrors) {
        return (double) mirrors.stream()
                .mapToLong(mirror -> mirror.count(Counter.OVERLOADED))
                .sum();
    }

    static String millis(long micros) {
        return Numbers.plain((double) micros / 1_000) + " ms";
    }

    static int colour(Scheme scheme) {
        return List.of(Scheme.values()).indexOf(scheme);
    }
}
