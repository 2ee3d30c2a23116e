package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.rules.RuleId;
import dev.mirrorwarp.core.rules.Runaway;

/** Hears what a room's timeline does, as it does it. It must not call back into the timeline. */
public interface Observer {
    /**
     * An event's rule ran for the first time on this mirror.
     *
     * @param delayMicros since its stamp
     */
    default void ran(Stamp stamp, long delayMicros, boolean readState) {}

    /** A rule has run, for the first time on its event or again. */
    default void profiled(RuleId rule, boolean first, boolean failed) {}

    /** An event is about to run again, since a row that it read has changed. For a query of a ranking, the key is empty. */
    default void invalidatedBy(Key row) {}

    /** The tentative value of a row may have changed. */
    default void touched(Key key) {}

    /** An event has taken back what it did to a row, or done something else to it. The row has been touched too. */
    default void revised(Key key, Stamp stamp) {}

    /** An effect appeared. It will be retracted, or be in a final cut. */
    default void tentative(EmittedEffect effect) {}

    default void retracted(EmittedEffect effect) {}

    /** An event is needed of which only the placeholder has arrived. */
    default void needsPayload(Stamp stamp) {}

    /** An event's rule ran away. The event stays unsettled, and the timeline does nothing useful until there is a ruling on it. */
    default void ranAway(Stamp stamp, Runaway runaway) {}
}
