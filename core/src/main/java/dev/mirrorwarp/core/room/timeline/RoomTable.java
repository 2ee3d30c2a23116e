package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.wire.Bytes;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One table of the room. */
final class RoomTable extends CellGroup {
    final int number;
    final Map<Bytes, Cell> cells = new LinkedHashMap<>();
    final Map<Bytes, IndexBucket> buckets = new HashMap<>();

    /** Null unless it is ranked. */
    final @Nullable RankIndex ranks;

    /** Has the bytes of its cells' packed versions. */
    final EntryLog history;

    RoomTable(int number, @Nullable RankIndex ranks, EntryLog history) {
        this.history = history;
        this.number = number;
        this.ranks = ranks;
    }

    IndexBucket bucket(Bytes bucket) {
        return buckets.computeIfAbsent(bucket, absent -> new IndexBucket(this, absent));
    }

    @Override
    RoomTable table() {
        return this;
    }

    @Override
    Collection<Cell> cells() {
        return cells.values();
    }
}
