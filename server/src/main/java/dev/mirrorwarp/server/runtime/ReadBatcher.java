package dev.mirrorwarp.server.runtime;

/**
 * Lets a busy mirror take in its players' and its peers' messages in batches. Waking for each one costs more than running it:
 * system calls, a flush, a datagram to every peer, and caches that have gone cold. So once messages come thick, the mirror looks
 * at its sockets only once in a period. A quiet mirror never waits, nor does one whose work fills the period.
 */
final class ReadBatcher {
    private static final long MAX_PERIOD_MICROS = 5_000;
    private static final int PERIODS_PER_UPDATE = 8;

    // With no peers, nobody hears of a command before the next update, and a nap always ends for that.
    private static final long MAX_LONE_PERIOD_MICROS = 20_000;
    private static final int LONE_PERIODS_PER_UPDATE = 3;

    /** Fewer than this in a period save too little to be worth any delay. */
    static final int MIN_MESSAGES = 4;

    private final long periodMicros;
    private final long lonePeriodMicros;
    private long startMicros;
    private int messages;

    /** The period is small beside the wait for the next update, which every change has anyway. */
    ReadBatcher(int updatesPerSecond) {
        periodMicros = Math.min(MAX_PERIOD_MICROS, 1_000_000 / updatesPerSecond / PERIODS_PER_UPDATE);
        lonePeriodMicros = Math.min(MAX_LONE_PERIOD_MICROS, 1_000_000 / updatesPerSecond / LONE_PERIODS_PER_UPDATE);
    }

    void count() {
        messages++;
    }

    /** How long to leave the sockets alone now, given how long the mirror has nothing else to do. */
    long napMicros(long nowMicros, long idleMicros, boolean alone) {
        long leftMicros = startMicros + (alone ? lonePeriodMicros : periodMicros) - nowMicros;
        if (leftMicros > 0 && messages < MIN_MESSAGES) {
            return 0;
        }
        long napMicros = Math.max(0, Math.min(leftMicros, idleMicros));
        startMicros = nowMicros + napMicros;
        messages = 0;
        return napMicros;
    }
}
