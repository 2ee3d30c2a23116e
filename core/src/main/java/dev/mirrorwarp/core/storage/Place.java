package dev.mirrorwarp.core.storage;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.timeline.Cut;

/** Names a row in the world. */
record Place(String room, Key key) {
    static Place of(Cut.Change change) {
        return new Place(change.room(), change.row().key());
    }
}
