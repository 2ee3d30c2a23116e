package dev.mirrorwarp.core.room.shedding;

/**
 * RED's drop probability against the average delay: nothing below the minimum, rising evenly to {@code maxProbability} at
 * the maximum, and certain from there on.
 */
public record Ramp(double minMillis, double maxMillis, double maxProbability) {
    public Ramp {
        if (!(minMillis >= 0 && minMillis < maxMillis && Double.isFinite(maxMillis))) {
            throw new IllegalArgumentException("a minimum delay is 0 or more and below its maximum, not " + minMillis
                    + " and " + maxMillis + " ms");
        }
        if (!(maxProbability > 0 && maxProbability <= 1)) {
            throw new IllegalArgumentException("a drop probability is above 0 and at most 1, not " + maxProbability);
        }
    }

    public double probabilityAt(double averageMillis) {
        if (averageMillis >= maxMillis) {
            return 1;
        }
        return maxProbability * Math.max(0, averageMillis - minMillis) / (maxMillis - minMillis);
    }
}
