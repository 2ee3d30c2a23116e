package dev.mirrorwarp.core;

import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.players.Command;
import dev.mirrorwarp.core.timeline.Cut;
import dev.mirrorwarp.core.timeline.Observer;

/** Hears what a mirror does, on the mirror's thread. It must not call back into the mirror. */
public interface Listener extends Observer {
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

    /** A command was denied because its check or its guard's key function threw. */
    default void checkFailed(Command command, Exception cause) {}
}
