package dev.mirrorwarp.core.link.clock;

import java.util.ArrayList;
import java.util.List;

/**
 * How far a peer's local clock is ahead of ours, by Cristian's method: a reply was sent half a round trip before it
 * arrived, give or take that half. So the sample with the shortest round trip is the best. It is taken from the last few
 * seconds, and carried to the present at the drift seen over a longer time. A path that is slower one way biases the
 * estimate by half the difference, which no method can see.
 */
final class OffsetEstimate {
    private record Sample(long atMicros, long offsetMicros, long roundTripMicros) {}

    private static final long SLOT_MICROS = 1_000_000;
    private static final int RECENT_SLOTS = 4;
    private static final int DRIFT_SLOTS = 32;

    /** More than any working crystal, so what lies beyond is noise or a step. */
    private static final double MAX_DRIFT = 500e-6;

    private static final long STEP_MARGIN_MICROS = 5_000;

    /** The best sample of each second, oldest first. */
    private final List<Sample> slots = new ArrayList<>();

    private double drift;
    private long samples;

    void add(long atMicros, long offsetMicros, long roundTripMicros) {
        Sample sample = new Sample(atMicros, offsetMicros, roundTripMicros);
        if (!slots.isEmpty() && contradicts(sample)) {
            clear();
        }
        samples++;
        int last = slots.size() - 1;
        if (last < 0 || slots.get(last).atMicros / SLOT_MICROS != atMicros / SLOT_MICROS) {
            slots.removeIf(old -> atMicros - old.atMicros > DRIFT_SLOTS * SLOT_MICROS);
            measureDrift();
            slots.add(sample);
        } else if (roundTripMicros <= slots.get(last).roundTripMicros) {
            slots.set(last, sample);
        }
    }

    /** How many samples the estimate rests on. It needs one at least. */
    long samples() {
        return samples;
    }

    double offsetMicrosAt(long micros) {
        return project(recentBest(), micros);
    }

    void clear() {
        slots.clear();
        samples = 0;
    }

    /** Two samples whose error bounds do not overlap cannot be of the same two clocks: one has stepped. */
    private boolean contradicts(Sample sample) {
        Sample best = recentBest();
        double bound = (double) (best.roundTripMicros + sample.roundTripMicros) / 2 + STEP_MARGIN_MICROS;
        return Math.abs((double) sample.offsetMicros - project(best, sample.atMicros)) > bound;
    }

    /** The slope between the best of the oldest third and the best of the newest. */
    private void measureDrift() {
        int third = slots.size() / 3;
        if (third >= 2) {
            Sample early = best(0, third);
            Sample late = best(slots.size() - third, slots.size());
            double slope =
                    (double) (late.offsetMicros - early.offsetMicros) / (double) (late.atMicros - early.atMicros);
            drift = Math.max(-MAX_DRIFT, Math.min(MAX_DRIFT, slope));
        }
    }

    private double project(Sample sample, long micros) {
        return (double) sample.offsetMicros + drift * (double) (micros - sample.atMicros);
    }

    private Sample recentBest() {
        return best(Math.max(0, slots.size() - RECENT_SLOTS), slots.size());
    }

    private Sample best(int from, int to) {
        Sample best = slots.get(from);
        for (int i = from + 1; i < to; i++) {
            if (slots.get(i).roundTripMicros <= best.roundTripMicros) {
                best = slots.get(i);
            }
        }
        return best;
    }
}
