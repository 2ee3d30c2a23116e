package dev.mirrorwarp.bench.harness;

import java.time.Duration;
import java.util.Map;

/**
 * One system under one load, on loopback only. An implementation has a public constructor that takes its {@link
 * TrialSpec}'s arguments as a {@code List<String>}.
 */
public interface Trial {
    /**
     * Applies the load for about this long, and returns what was measured, by names that hold their units.
     *
     * @throws IllegalStateException if an event was lost, or the nodes disagree
     */
    Map<String, Double> round(Duration length) throws Exception;

    /** Stops all that it started, and makes the checks that need a quiet system. */
    void finish() throws Exception;

    static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
