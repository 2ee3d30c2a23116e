package dev.mirrorwarp.bench.harness;

import java.time.Duration;

/**
 * How long each trial runs.
 *
 * @param warmUp zero for none, as for what can be done only once
 * @param rounds how many are measured in each turn, after its warm-up
 * @param turns how often each trial is started afresh. Trials alternate, so that a drift in the machine's speed affects
 *     all alike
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
