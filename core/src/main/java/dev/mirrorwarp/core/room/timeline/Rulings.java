package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The mesh's rulings on one room's events that are not yet final. */
final class Rulings {
    private final NavigableMap<Stamp, Ruling> byStamp = new TreeMap<>();

    @Nullable
    Ruling on(Stamp stamp) {
        return byStamp.isEmpty() ? null : byStamp.get(stamp);
    }

    boolean fails(Stamp stamp) {
        Ruling ruling = on(stamp);
        return ruling != null && ruling.failsItsEvent();
    }

    boolean covers(Ruling ruling) {
        Ruling old = on(ruling.stamp());
        return old != null && old.covers(ruling);
    }

    /** Returns false if one as strong is here already. */
    boolean add(Ruling ruling) {
        boolean isNew = !covers(ruling);
        if (isNew) {
            byStamp.put(ruling.stamp(), ruling);
        }
        return isNew;
    }

    void dropBefore(Stamp stamp) {
        byStamp.headMap(stamp).clear();
    }
}
