package dev.mirrorwarp.core.timeline;

import dev.mirrorwarp.wire.Bytes;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** One table in one room. */
final class Shelf extends Group {
    record Name(String room, int table) {}

    final Name name;
    final Map<Bytes, Cell> cells = new LinkedHashMap<>();
    final Map<Bytes, Bucket> buckets = new HashMap<>();

    Shelf(Name name) {
        this.name = name;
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
