package dev.mirrorwarp.core.event;

import dev.mirrorwarp.core.node.session.Command;

/** A home's answer to a command. A refused command was never stamped, so refusing keeps one history. */
public enum Verdict {
    /** It is an event now. Its receipt comes with its final cut. */
    ACCEPTED,
    /** The mirror has yet to hear from all its peers. Send it again later. */
    STARTING,
    /** The mesh is too far behind. Send it again later. */
    OVERLOADED,
    /** The game's check refused it. */
    DENIED,
    /** It is over {@link Command#MAX_BYTES}. */
    TOO_LARGE;

    public boolean isTemporary() {
        return this == STARTING || this == OVERLOADED;
    }
}
