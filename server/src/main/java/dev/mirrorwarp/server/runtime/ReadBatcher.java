package dev.mirrorwarp.server.runtime;

/**
 * Makes a busy mirror read its sockets in batches.
 *
 * <p>Waking for a message costs more than running it: system calls, a flush, a datagram to every peer, and cold caches.
 * So when messages are frequent, the mirror sleeps for the rest of a short period and then reads them all. A quiet
 * mirror never sleeps, nor does one whose work fills the period.
 */
final class ReadBatcher {
    private static final long MAX_PERIOD_MICROS = 5_000;
    private static final int PERIODS_PER_UPDATE = 8;

    // A mirror with no peers can wait longer: nobody hears of a command before the next client update, and a sleep
    // always ends in time for that.
    private static final long MAX_LONE_PERIOD_MICROS = 20_000;
    private static final int LONE_PERIODS_PER_UPDATE = 3;

    /** With fewer messages than this in a period, batching saves too little to justify a delay. */
    static final int MIN_MESSAGES = 4;

    private final long periodMicros;
    private final long lonePeriodMicros;
    private long startMicros;
    private int messages;

    /** The period is a small part of the interval between client updates, for which every change waits anyway. */
    ReadBatcher(int updatesPerSecond) {
        periodMicros = Math.min(MAX_PERIOD_MICROS, 1_000_000 / updatesPerSecond / PERIODS_PER_UPDATE);
        lonePeriodMicros = Math.min(MAX_LONE_PERIOD_MICROS, 1_000_000 / updatesPerSecond / LONE_PERIODS_PER_UPDATE);
    }

    void count() {
        messages++;
    }

    /**
     * How long to sleep before reading the sockets again. It is at most {@code idleMicros}, the time until the mirror
     * has work.
     */
    long napMicros(long nowMicros, long idleMicros, boolean alone) {
        long leftMicros = startMicros + (alone ? lonePeriodMicros : periodMicros) - nowMicros;
        // While a room is still at work on one batch, the period goes on. A new one would begin with a turn for each
        // message.
        if (leftMicros > 0 && (messages < MIN_MESSAGES || idleMicros == 0)) {
            return 0;
        }
        long napMicros = Math.max(0, Math.min(leftMicros, idleMicros));
        startMicros = nowMicros + napMicros;
        messages = 0;
        return napMicros;
    }
}
