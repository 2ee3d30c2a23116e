package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Receipts;
import dev.mirrorwarp.wire.Bytes;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A final cut whose changes the rows on disk may not have yet. */
final class UnfoldedCut {
    final Cut cut;

    /** The batch that folds it into the rows, once there is one. */
    long batch = Long.MAX_VALUE;

    private @Nullable NavigableMap<Bytes, Cut.Change> byKey;

    /** Receipts are dropped, since a busy cut's are large. */
    UnfoldedCut(Cut cut) {
        this.cut = new Cut(
                cut.number(), cut.hash(), cut.rowSum(), cut.changes(), cut.rooms(), cut.effects(), Receipts.NONE);
    }

    /** Its changes by their keys on disk. They are sorted only if someone reads, on whichever thread that is. */
    synchronized NavigableMap<Bytes, Cut.Change> byKey() {
        if (byKey == null) {
            byKey = new TreeMap<>();
            for (Cut.Change change : cut.changes()) {
                byKey.put(DiskKeys.ofRow(change.room(), change.row().key()), change);
            }
        }
        return byKey;
    }
}
