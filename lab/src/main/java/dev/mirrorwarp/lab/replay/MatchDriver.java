package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.lab.input.Trace;
import java.time.Duration;
import java.util.List;
import java.util.function.LongConsumer;

/** A way to play a match: in the simulator, or in real processes. */
public interface MatchDriver {
    /** How long a mesh may take to come up, or go without a final cut, before the match is given up. */
    Duration PATIENCE = Duration.ofMinutes(2);

    /** How long a player waits before sending a refused command again. */
    Duration RETRY = Duration.ofMillis(5);

    /** How often a mirror is looked at. */
    Duration WATCH = Duration.ofMillis(50);

    /**
     * Plays every row.
     *
     * @param progress hears how many rows are final
     * @throws ReplayException if the mesh does not get there
     */
    MatchResult play(Trace trace, MeshSpec mesh, HistorySink history, LongConsumer progress);

    /** Plays every row for the figures alone. */
    default List<MirrorMetrics> play(Trace trace, MeshSpec mesh) {
        return play(trace, mesh, HistorySink.IGNORED, done -> {}).figures();
    }
}
