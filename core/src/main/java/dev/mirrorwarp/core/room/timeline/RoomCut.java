package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Receipts;
import dev.mirrorwarp.core.event.Stamp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One room's part of a cut.
 *
 * @param growthBytes about how much more the room takes on disk than at the cut before, without its outgoing messages; less than 0 if it has shrunk
 * @param changes the rows that differ from the cut before, in the order of their writing
 * @param effects in stamp order
 * @param history null unless the room is recorded
 */
public record RoomCut(
        long number,
        long growthBytes,
        Cut.RoomChange summaries,
        List<Cut.Change> changes,
        List<Emission> effects,
        Receipts receipts,
        @Nullable RoomHistory history) {
    /** The effects of one event. */
    public record Emission(Stamp stamp, List<EmittedEffect> effects) {}
}
