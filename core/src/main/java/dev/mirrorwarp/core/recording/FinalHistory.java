package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.core.room.timeline.RoomCut;
import dev.mirrorwarp.core.store.FinalSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The recorded rooms' parts of a cut that has become final. Any one thread may use it.
 *
 * @param before the world at the cut before; null if there are no rooms
 */
public record FinalHistory(
        long world, long cut, List<RoomCut> rooms, @Nullable FinalSnapshot before) implements AutoCloseable {
    @Override
    public void close() {
        if (before != null) {
            before.close();
        }
    }
}
