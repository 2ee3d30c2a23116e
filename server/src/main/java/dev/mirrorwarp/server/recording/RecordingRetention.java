package dev.mirrorwarp.server.recording;

import java.time.Duration;

/** How long recordings are kept after their last write, and how much they may take in all. The oldest go first. */
public record RecordingRetention(Duration age, long bytes) {
    public static final RecordingRetention DEFAULT = new RecordingRetention(Duration.ofDays(7), 1L << 30);

    public RecordingRetention {
        if (age.isNegative() || age.isZero() || age.toDays() > 36_500) {
            throw new IllegalArgumentException("recordings are kept for some time, and 100 years at most");
        }
        if (bytes < 1 << 20) {
            throw new IllegalArgumentException("recordings need a megabyte at least");
        }
    }

    /** Small enough that making room never takes most of what there is. */
    long fileBytes() {
        return Math.min(64 << 20, bytes / 8);
    }
}
