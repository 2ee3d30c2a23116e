package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;

/** Hears what a timeline does, as it does it. It must not call back into the mirror. */
public interface Observer {
    /**
     * An event's rule ran for the first time on this mirror.
     *
     * @param delayMicros since its stamp
     */
    default void ran(Stamp stamp, long delayMicros, boolean readState) {}

    /** The tentative value of a row may have changed. */
    default void touched(String room, Key key) {}

    /** An effect appeared. It will be retracted, or be in a final cut. */
    default void tentative(EmittedEffect effect) {}

    default void retracted(EmittedEffect effect) {}
}
