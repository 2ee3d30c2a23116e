package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A room's rows as of some moment. */
public interface RowSource {
    @Nullable
    Value read(Key key);

    /** The rows that are present in a table, or in one bucket of it, in any order. */
    List<Row> scan(int table, @Nullable Bytes bucket);
}
