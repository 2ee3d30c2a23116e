package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Stamp;

/** Something with a place in history. A class, since casts to an interface are slow in lists as busy as the timeline's. */
abstract class Stamped {
    private final Stamp stamp;

    Stamped(Stamp stamp) {
        this.stamp = stamp;
    }

    public final Stamp stamp() {
        return stamp;
    }
}
