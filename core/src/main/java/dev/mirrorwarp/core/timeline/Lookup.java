package dev.mirrorwarp.core.timeline;

import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a cell as of a stamp, and sees to it that a placeholder in the way is filled, now or later. */
interface Lookup {
    @Nullable
    Value valueBefore(Cell cell, Stamp stamp);

    default List<Row> rowsBefore(Collection<Cell> cells, Stamp stamp) {
        List<Row> rows = new ArrayList<>();
        for (Cell cell : cells) {
            Value value = valueBefore(cell, stamp);
            if (value != null) {
                rows.add(new Row(cell.key, value));
            }
        }
        return rows;
    }
}
