package dev.mirrorwarp.sim.kit;

import java.time.Duration;
import java.util.Random;

/** A test player's connection to the mesh. The mirrors other than their home are farther off. */
final class PlayerLink {
    private static final long DETOUR_MICROS = 40_000;

    private final Random random;
    private long oneWayMicros = 5_000;
    private long jitterMicros;
    private long stalledUntilMicros;

    PlayerLink(long seed) {
        random = new Random(seed);
    }

    void set(Duration roundTrip, Duration jitter) {
        if (roundTrip.isNegative() || jitter.isNegative()) {
            throw new IllegalArgumentException("a delay cannot be negative");
        }
        oneWayMicros = roundTrip.toNanos() / 2_000;
        jitterMicros = jitter.toNanos() / 1_000;
    }

    void stallUntil(long micros) {
        stalledUntilMicros = micros;
    }

    /** For a message that is sent now. */
    long delayMicros(boolean toHome, long nowMicros) {
        return Math.max(0, stalledUntilMicros - nowMicros)
                + oneWayMicros
                + (toHome ? 0 : DETOUR_MICROS)
                + (long) (random.nextDouble() * (double) jitterMicros);
    }
}
