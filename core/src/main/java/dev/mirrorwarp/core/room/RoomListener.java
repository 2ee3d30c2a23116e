package dev.mirrorwarp.core.room;

import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.rules.Runaway;

/** Hears what a mirror's rooms have done, on the mirror's thread. */
public interface RoomListener {
    /**
     * An event's rule ran for the first time on this mirror.
     *
     * @param delayMicros since its stamp
     */
    default void ran(Stamp stamp, long delayMicros, boolean readState) {}

    /** An effect appeared. It will be retracted, or be in a final cut. */
    default void tentative(EmittedEffect effect) {}

    default void retracted(EmittedEffect effect) {}

    /** An event that the policy shed has run, after the tentative view lacked it for this long. */
    default void healed(Stamp stamp, long absentMicros) {}

    /**
     * Game code that is not replicated has thrown: a check, whose command is then denied, or a view's function, whose row
     * is then hidden. What a rule throws is in its receipt.
     */
    default void failed(String what, Exception cause) {}

    /**
     * Game code has run away on this mirror.
     *
     * @param isRule whether it was a rule or a hook, on whose event the mesh will now rule; or else a check or a view's function
     */
    default void ranAway(String room, Runaway runaway, boolean isRule) {}

    /** This mirror has slowed a room's timers, since its rooms together cost more time than it has. */
    default void slowed(String room, long minDelayMicros) {}
}
