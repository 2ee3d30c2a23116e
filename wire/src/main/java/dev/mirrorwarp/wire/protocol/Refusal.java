package dev.mirrorwarp.wire.protocol;

/** Why a command did not apply, and never will. A reason's place in this list is its number in the protocol. */
public enum Refusal {
    /** The game's check denied it. */
    DENIED,
    /** The mesh is too far behind. */
    OVERLOADED,
    /** It was over the rate limit. */
    TOO_FAST,
    /** Its type is not one that players may send, its payload is not of that type, or it is too large. */
    INVALID,
    /** Its rule rejected it. */
    REJECTED,
    /** Its rule threw. */
    FAILED,
    /** Its guard did not hold. */
    VOIDED,
    /** A later command applied without it, as when its first refusal was lost with a connection. */
    PASSED_OVER
}
