package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Key;

/** Names a row in the world. */
record RowAddress(String room, Key key) {
    static RowAddress of(Cut.Change change) {
        return new RowAddress(change.room(), change.row().key());
    }
}
