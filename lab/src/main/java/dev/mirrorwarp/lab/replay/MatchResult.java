package dev.mirrorwarp.lab.replay;

import java.util.List;

/**
 * How a match ended.
 *
 * @param mirrors those that are alive
 * @param figures theirs, each since its last start
 * @param hash of the cut that holds the last row
 * @param startMicros what to take from the figures' game times to get times since the match began
 */
public record MatchResult(
        List<String> mirrors,
        List<MirrorMetrics> figures,
        long hash,
        RecoveryStats recovery,
        long startMicros,
        List<Outage> outages) {

    /** With the figures of only one of the mirrors. */
    MatchResult of(int mirror) {
        return new MatchResult(
                List.of(mirrors.get(mirror)), List.of(figures.get(mirror)), hash, recovery, startMicros, outages);
    }
}
