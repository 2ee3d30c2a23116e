package dev.mirrorwarp.lab.replay;

import java.time.Duration;
import java.util.List;

/** Ends a match in which rows are outstanding and none becomes final. */
final class StallDetector {
    private final long costMicros;
    private long lastDone;
    private long sinceMicros = Long.MAX_VALUE;
    private long endMicros = Long.MAX_VALUE;

    StallDetector(MeshSpec mesh) {
        costMicros = mesh.sites().stream()
                .mapToLong(site -> site.machine().costMicros())
                .max()
                .orElseThrow();
    }

    void check(long offered, long done, long nowMicros) {
        if (done > lastDone || done >= offered || nowMicros < sinceMicros) {
            lastDone = done;
            sinceMicros = nowMicros;
            return;
        }
        // A slow machine is not a stalled one: it gets the time to run each outstanding row, and to run it again.
        Duration patience = MatchDriver.PATIENCE.plusNanos(1_000 * 2 * costMicros * (offered - done));
        if (nowMicros - sinceMicros > patience.toNanos() / 1_000) {
            throw ReplayException.stalled(patience);
        }
    }

    /** Call once every row is final, with the mirrors that have yet to say so. */
    void await(List<String> mirrors, long nowMicros) {
        endMicros = Math.min(endMicros, nowMicros);
        if (!mirrors.isEmpty() && nowMicros - endMicros > MatchDriver.PATIENCE.toNanos() / 1_000) {
            throw ReplayException.leftOut(mirrors, MatchDriver.PATIENCE);
        }
    }
}
