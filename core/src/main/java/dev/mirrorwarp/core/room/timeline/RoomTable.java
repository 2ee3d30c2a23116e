package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.wire.Bytes;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** One table in one room. */
final class RoomTable extends CellGroup {
    final String room;
    final int table;
    final Map<Bytes, Cell> cells = new LinkedHashMap<>();
    final Map<Bytes, IndexBucket> buckets = new HashMap<>();

    RoomTable(String room, int table) {
        this.room = room;
        this.table = table;
    }

    IndexBucket bucket(Bytes bucket) {
        return buckets.computeIfAbsent(bucket, absent -> new IndexBucket(this, absent));
    }

    @Override
    RoomTable shelf() {
        return this;
    }

    @Override
    Collection<Cell> cells() {
        return cells.values();
    }
}
