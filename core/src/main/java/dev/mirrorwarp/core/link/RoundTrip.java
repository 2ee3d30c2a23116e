package dev.mirrorwarp.core.link;

/** A link's round trip and its variation, smoothed as in RFC 6298, and the timers that follow from them. */
final class RoundTrip {
    private static final long MIN_MARGIN_MICROS = 5_000;
    private static final long MIN_REORDERING_MICROS = 500;

    private long smoothedMicros = 200_000;
    private long variationMicros = 50_000;
    private long leastMicros = smoothedMicros;
    private boolean measured;

    void add(long sampleMicros) {
        if (measured) {
            variationMicros += (Math.abs(sampleMicros - smoothedMicros) - variationMicros) / 4;
            smoothedMicros += (sampleMicros - smoothedMicros) / 8;
            // It creeps up, since a path can grow longer.
            leastMicros = Math.min(sampleMicros, leastMicros + 1 + (sampleMicros - leastMicros) / 256);
        } else {
            smoothedMicros = sampleMicros;
            leastMicros = sampleMicros;
            variationMicros = sampleMicros / 2;
            measured = true;
        }
    }

    long micros() {
        return smoothedMicros;
    }

    /** About what it takes with no queue on the way. */
    long leastMicros() {
        return leastMicros;
    }

    /** How long a gap may be a packet that was merely overtaken. */
    long reorderingMicros() {
        return MIN_REORDERING_MICROS + Math.min(smoothedMicros / 4, 2 * variationMicros);
    }

    /** How long to wait for an answer before asking again. */
    long retryMicros() {
        return smoothedMicros + Math.max(MIN_MARGIN_MICROS, 4 * variationMicros);
    }
}
