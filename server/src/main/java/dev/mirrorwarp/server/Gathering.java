package dev.mirrorwarp.server;

/**
 * Lets a busy mirror take in its players' messages in batches. Waking for each one costs more than running it: system calls, a
 * flush, a datagram to every peer, and caches that have gone cold. So once messages come thick, the mirror looks at its sockets
 * only once in a period. A quiet mirror never waits, nor does one whose work fills the period.
 */
final class Gathering {
    static final long PERIOD_MICROS = 2_000;

    /** Fewer than this in a period save too little to be worth any delay. */
    static final int MIN_MESSAGES = 4;

    private long startMicros;
    private int messages;

    void count() {
        messages++;
    }

    boolean hasMessages() {
        return messages > 0;
    }

    /** How long to leave the sockets alone now, given how long the mirror has nothing else to do. */
    long napMicros(long nowMicros, long idleMicros) {
        long leftMicros = startMicros + PERIOD_MICROS - nowMicros;
        if (leftMicros > 0 && messages < MIN_MESSAGES) {
            return 0;
        }
        long napMicros = Math.max(0, Math.min(leftMicros, idleMicros));
        startMicros = nowMicros + napMicros;
        messages = 0;
        return napMicros;
    }
}
