package dev.mirrorwarp.core.timeline;

import java.util.Collection;

/** Cells that a rule can scan together, and who did. */
abstract sealed class Group permits Shelf, Bucket {
    final StampList<Entry> scanners = new StampList<>();

    abstract Shelf shelf();

    /** Every cell that is in the group at any time since the last final cut. */
    abstract Collection<Cell> cells();

    final boolean isUnused() {
        return cells().isEmpty() && scanners.isEmpty();
    }
}
