package dev.mirrorwarp.core.event;

/** A home's answer to a command. A refused command was never stamped, so refusing keeps one history. */
public enum Verdict {
    /** Its room has it, or has made it an event. An event's receipt comes with its final cut. */
    ACCEPTED,
    /** The mirror has yet to hear from all its peers. Send it again later. */
    STARTING,
    /** The mesh or the room is too far behind. Send it again later. */
    OVERLOADED,
    /** The game's check refused it. */
    DENIED,
    /** It is over 64 KiB. */
    TOO_LARGE,
    /** Its bytes are not a command of its type. */
    MALFORMED;

    public boolean isTemporary() {
        return this == STARTING || this == OVERLOADED;
    }
}
