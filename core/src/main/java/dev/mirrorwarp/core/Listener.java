package dev.mirrorwarp.core;

import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.timeline.Cut;
import dev.mirrorwarp.core.timeline.Observer;

/** Hears what a mirror does, on the mirror's thread. It must not call back into the mirror. */
public interface Listener extends Observer {
    /** This mirror has made a command an event. */
    default void stamped(Event event) {}
    /**
     * A cut is final. Cuts come in order, and none is left out.
     *
     * @param gameMicros the time now
     */
    default void finalized(Cut cut, long gameMicros) {}

    /** An event that the policy shed has run, after the tentative view lacked it for this long. */
    default void healed(Stamp stamp, long absentMicros) {}

    /** A peer's hash differs at this cut, so no cut from there on will be final: some rule is not deterministic. */
    default void diverged(String peer, long cut) {}

    /** Another mirror was turned away. Each reason is given once. */
    default void refusedPeer(String reason) {}

    /**
     * Game code that is not replicated has thrown: a check, whose command is then denied, or a view's function, whose row
     * is then hidden. What a rule throws is in its receipt.
     */
    default void failed(String what, Exception cause) {}
}
