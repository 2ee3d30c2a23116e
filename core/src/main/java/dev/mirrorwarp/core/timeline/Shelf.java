package dev.mirrorwarp.core.timeline;

import dev.mirrorwarp.wire.Bytes;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** One table in one room. */
final class Shelf extends Group {
    final String room;
    final int table;
    final Map<Bytes, Cell> cells = new LinkedHashMap<>();
    final Map<Bytes, Bucket> buckets = new HashMap<>();

    Shelf(String room, int table) {
        this.room = room;
        this.table = table;
    }

    Bucket bucket(Bytes bucket) {
        return buckets.computeIfAbsent(bucket, absent -> new Bucket(this, absent));
    }

    @Override
    Shelf shelf() {
        return this;
    }

    @Override
    Collection<Cell> cells() {
        return cells.values();
    }
}
