package dev.mirrorwarp.wire.client;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;

/** Game time, by Cristian's method from the quickest of the last few pings. */
final class GameClock {
    /** One ping. The offset is off by half the round trip at most. */
    record Sample(long roundTripMicros, long offsetMicros) {
        static Sample of(long sentMicros, long gameMicros, long nowMicros) {
            long roundTrip = Math.max(0, nowMicros - sentMicros);
            return new Sample(roundTrip, gameMicros + roundTrip / 2 - nowMicros);
        }
    }

    private static final int SAMPLES = 8;
    private static final long MAX_JITTER_MICROS = 50_000;
    private static final double SLEW = 0.05;
    private static final long TOLERANCE_MICROS = 5_000;

    /** A smaller correction backwards holds the clock still. A larger one means that the mesh has restarted. */
    private static final long MAX_HOLD_MICROS = 500_000;

    private final Deque<Sample> samples = new ArrayDeque<>();
    private Sample best = new Sample(0, 0);
    private long lastMicros;
    private long measuredJitterMicros;
    private double jitterMicros;
    private long jitterReadMicros;

    /** Forgets the pings of another connection. */
    void restart(Sample sample) {
        samples.clear();
        add(sample);
    }

    void add(Sample sample) {
        long doubt = (sample.roundTripMicros + best.roundTripMicros) / 2 + TOLERANCE_MICROS;
        if (Math.abs(sample.offsetMicros - best.offsetMicros) > doubt) {
            samples.clear();
        } else if (samples.size() == SAMPLES) {
            samples.remove();
        }
        samples.add(sample);
        best = Collections.min(samples, Comparator.comparingLong(Sample::roundTripMicros));
        long[] sorted =
                samples.stream().mapToLong(Sample::roundTripMicros).sorted().toArray();
        measuredJitterMicros = Math.min(MAX_JITTER_MICROS, sorted[(sorted.length - 1) * 3 / 4] - sorted[0]);
    }

    long micros(long nowMicros) {
        long estimate = nowMicros + best.offsetMicros;
        if (estimate > lastMicros || estimate < lastMicros - MAX_HOLD_MICROS) {
            lastMicros = estimate;
        }
        return lastMicros;
    }

    /** How much longer than the quickest ping most take. It changes gradually, since the time that is shown depends on it. */
    long jitterMicros(long nowMicros) {
        double limit = SLEW * (double) (nowMicros - jitterReadMicros);
        jitterMicros += Math.max(-limit, Math.min(limit, (double) measuredJitterMicros - jitterMicros));
        jitterReadMicros = nowMicros;
        return (long) jitterMicros;
    }

    long roundTripMicros() {
        return best.roundTripMicros;
    }
}
