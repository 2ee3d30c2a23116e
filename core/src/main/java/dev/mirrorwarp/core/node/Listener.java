package dev.mirrorwarp.core.node;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.node.membership.Membership;
import dev.mirrorwarp.core.room.RoomListener;

/** Hears what a mirror does, on the mirror's thread. It must not call back into the mirror, and if it throws, that stops. */
public interface Listener extends RoomListener, Membership.Events {
    /** This mirror has made a command an event. */
    default void stamped(Event event) {}

    /** The mirror has taken a world from its disk or from a peer. It holds this final cut, and no tentative effect. */
    default void loaded(Cut last) {}

    /** A cut is settled here. A change of epoch may have it settled again, differently. */
    default void settled(Cut cut) {}

    /**
     * A cut is final. Cuts come in order from the one that was {@linkplain #loaded loaded}. The first few may have been
     * settled elsewhere or before a restart, and then have no receipts.
     *
     * @param gameMicros the time now
     */
    default void finalized(Cut cut, long gameMicros) {}
}
