package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a cell as of a stamp. The ways of doing so differ in what they do about a placeholder. */
interface VersionLookup {
    @Nullable
    Value valueBefore(Cell cell, Stamp stamp);

    default List<Row> rowsBefore(CellGroup group, Stamp stamp) {
        Bytes bucket = group instanceof IndexBucket only ? only.name : null;
        List<Row> rows = new ArrayList<>();
        for (Cell cell : group.cells()) {
            // A placeholder knows its bucket, so one that is elsewhere stays unfilled.
            if (bucket == null || cell.bucketBefore(stamp) == group) {
                Row row = new Row(cell.key, valueBefore(cell, stamp));
                if (row.isIn(cell.key.table(), bucket)) {
                    rows.add(row);
                }
            }
        }
        return rows;
    }
}
