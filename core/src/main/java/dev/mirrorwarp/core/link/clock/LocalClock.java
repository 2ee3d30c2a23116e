package dev.mirrorwarp.core.link.clock;

/**
 * The machine's clock, with its jumps taken out. A mirror reads its clock several times a second, so a reading that is
 * a second later than the last one, or earlier at all, means a step or a suspended process. Either counts as no time. If
 * time really passed, the peers' clocks show it; with no peers, the game has paused, and no timers are owed.
 */
public final class LocalClock {
    private static final long MAX_GAP_MICROS = 1_000_000;

    private long reading;
    private long micros;

    public LocalClock(long readingMicros) {
        if (readingMicros < 0) {
            throw new IllegalArgumentException("a clock starts at 0 or later, not " + readingMicros);
        }
        reading = readingMicros;
        micros = readingMicros;
    }

    /** Takes a reading, and returns false if it was a jump. */
    public boolean advance(long readingMicros) {
        long elapsed = readingMicros - reading;
        reading = readingMicros;
        boolean steady = elapsed >= 0 && elapsed <= MAX_GAP_MICROS;
        if (steady) {
            micros += elapsed;
        }
        return steady;
    }

    public long micros() {
        return micros;
    }
}
