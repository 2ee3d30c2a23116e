package dev.mirrorwarp.core.room.timeline;

import java.util.Collection;

/** Cells that a rule can scan together, and who did. */
abstract sealed class CellGroup permits RoomTable, IndexBucket {
    final StampList<Entry> scanners = new StampList<>();

    abstract RoomTable table();

    /** Every cell that is in the group at any time since the last final cut. */
    abstract Collection<Cell> cells();

    final boolean isUnused() {
        return cells().isEmpty() && scanners.isEmpty();
    }
}
