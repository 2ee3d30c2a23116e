package dev.mirrorwarp.lab.replay;

import java.util.List;

/**
 * How a match ended.
 *
 * @param mirrors those that are alive
 * @param figures theirs, each since its last start
 * @param hash of the cut that holds the last row
 */
public record MatchResult(List<String> mirrors, List<MirrorMetrics> figures, long hash, RecoveryStats recovery) {}
