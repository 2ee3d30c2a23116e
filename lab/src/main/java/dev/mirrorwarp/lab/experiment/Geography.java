package dev.mirrorwarp.lab.experiment;

import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.lab.input.Latencies;
import dev.mirrorwarp.lab.replay.MeshSpec;
import dev.mirrorwarp.lab.report.Numbers;
import dev.mirrorwarp.sim.Route;
import dev.mirrorwarp.sim.Simulation;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * Mirrors in a table's regions.
 *
 * @param spread the standard deviation of a link's lognormal latency, as a share of its mean
 */
public record Geography(Latencies latencies, double spread, MeshSpec.Conditions conditions) {
    List<String> regions() {
        return latencies.regions();
    }

    /** The region that the others take longest to reach. */
    String farthest() {
        ToLongFunction<Integer> distance = to -> IntStream.range(0, regions().size())
                .mapToLong(from -> latencies.oneWayMicros(from, to))
                .sum();
        return regions()
                .get(IntStream.range(0, regions().size())
                        .boxed()
                        .max(Comparator.comparingLong(distance))
                        .orElseThrow());
    }

    /** A share of datagrams, {@code heldUp}, is delayed by a whole deadline more. */
    MeshSpec mesh(Settings settings, double heldUp, long seed) {
        Simulation.Routes routes = (from, to) -> {
            double meanMillis = (double) latencies.oneWayMicros(from, to) / 1_000;
            Lognormal latency = new Lognormal(meanMillis, spread * meanMillis);
            return Route.of(random ->
                            latency.drawMicros(random) + (random.nextDouble() < heldUp ? settings.deadlineMicros() : 0))
                    .withJitterMicros(conditions.jitterMicros())
                    .withLoss(conditions.loss());
        };
        return new MeshSpec(MeshSpec.of(latencies, conditions, settings, seed).sites(), routes, settings, seed);
    }

    String describe() {
        return "The mirrors are " + String.join(", ", regions()) + ". "
                + (spread == 0
                        ? "Latencies are constant. "
                        : "Latencies are lognormal, and deviate by " + Numbers.percent(spread) + " of their mean. ")
                + (conditions.loss() == 0 ? "" : Numbers.percent(conditions.loss()) + " of datagrams are lost. ")
                + (conditions.skewMicros() == 0
                        ? ""
                        : "Clocks start " + Experiment.millis(conditions.skewMicros()) + " apart and drift. ")
                + "A rule run costs " + Experiment.millis(conditions.costMicros()) + ".";
    }
}
