package dev.mirrorwarp.core.timeline;

import dev.mirrorwarp.core.event.Stamp;

/** Something with a place in history. */
interface Stamped {
    Stamp stamp();
}
