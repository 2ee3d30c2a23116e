package dev.mirrorwarp.lab.replay;

/** Ends a match in which rows are outstanding and none becomes final. */
final class Watchdog {
    private long lastDone;
    private long sinceMicros = Long.MAX_VALUE;

    void check(long offered, long done, long nowMicros) {
        if (done > lastDone || done >= offered || nowMicros < sinceMicros) {
            lastDone = done;
            sinceMicros = nowMicros;
        } else if (nowMicros - sinceMicros > Driver.PATIENCE.toNanos() / 1_000) {
            throw ReplayException.stalled(Driver.PATIENCE);
        }
    }
}
