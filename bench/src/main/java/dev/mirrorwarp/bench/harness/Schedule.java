package dev.mirrorwarp.bench.harness;

import java.time.Duration;

/**
 * How long each contestant runs.
 *
 * @param rounds measured in each turn, after its warm-up
 * @param turns how often each is started afresh, taking turns with the others so that a drift of the machine hits all
 */
public record Schedule(Duration warmUp, Duration round, int rounds, int turns) {
    public static Schedule ofSeconds(double warmUp, double round, int rounds, int turns) {
        return new Schedule(
                Duration.ofMillis(Math.round(1_000 * warmUp)),
                Duration.ofMillis(Math.round(1_000 * round)),
                rounds,
                turns);
    }
}
