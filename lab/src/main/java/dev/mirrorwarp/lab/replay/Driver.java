package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.lab.input.Trace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A way to play a match: in the simulator, or in real processes. */
public interface Driver {
    /** How long a mesh may take to come up, or go without a final cut, before the match is given up. */
    Duration PATIENCE = Duration.ofMinutes(2);

    /** How long a player waits before sending a refused command again. */
    Duration RETRY = Duration.ofMillis(5);

    /**
     * Plays every row, and returns each mirror's figures.
     *
     * @param histories the folder in which each mirror writes its history, to one named by its number; or null for none
     * @param progress hears how many rows are final on every mirror
     * @throws ReplayException if the mesh does not get there
     */
    List<Figures> play(Trace trace, Mesh mesh, @Nullable Path histories, LongConsumer progress);

    /** Plays every row for the figures alone. */
    default List<Figures> play(Trace trace, Mesh mesh) {
        return play(trace, mesh, null, done -> {});
    }
}
