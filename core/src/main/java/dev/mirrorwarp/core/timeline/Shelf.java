package dev.mirrorwarp.core.timeline;

import dev.mirrorwarp.wire.Bytes;
import java.util.LinkedHashMap;
import java.util.Map;

/** One table in one room: its cells, and who scanned it. */
final class Shelf {
    record Name(String room, int table) {}

    final Name name;
    final Map<Bytes, Cell> cells = new LinkedHashMap<>();
    final StampList<Entry> scanners = new StampList<>();

    Shelf(Name name) {
        this.name = name;
    }

    boolean isUnused() {
        return cells.isEmpty() && scanners.isEmpty();
    }
}
