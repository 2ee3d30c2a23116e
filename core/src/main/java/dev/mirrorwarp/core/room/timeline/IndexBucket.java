package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.wire.Bytes;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** One bucket of a table's index. */
final class IndexBucket extends CellGroup {
    final Bytes name;
    private final RoomTable table;

    /** With how many of its versions, the final value included, each cell is here. */
    private final Map<Cell, Integer> members = new LinkedHashMap<>();

    IndexBucket(RoomTable table, Bytes name) {
        this.table = table;
        this.name = name;
    }

    void enter(Cell cell) {
        members.merge(cell, 1, Integer::sum);
    }

    void exit(Cell cell) {
        members.computeIfPresent(cell, (same, count) -> count == 1 ? null : count - 1);
    }

    @Override
    RoomTable table() {
        return table;
    }

    @Override
    Collection<Cell> cells() {
        return members.keySet();
    }
}
