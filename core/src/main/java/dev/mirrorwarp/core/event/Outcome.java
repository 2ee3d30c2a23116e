package dev.mirrorwarp.core.event;

/** What became of an event. Answers to server commands store it by position. */
public enum Outcome {
    APPLIED,
    /** It applied, but was superseded before anything read it, so this mirror never ran it. */
    SKIPPED,
    /** Its rule rejected it. */
    REJECTED,
    /** Its rule threw. */
    FAILED,
    /** Its guard did not hold, or it is a timer that was cancelled. */
    VOIDED,
    /** An earlier event had its command number, or a higher one. */
    DUPLICATE,
    /** Its player was not in the room. */
    UNSEATED,
    /** Its home left the mesh before it was settled everywhere. It is in no history, and has no receipt. */
    WITHDRAWN,
    /** Its room was quarantined. */
    QUARANTINED;

    /** Whether a command with this outcome becomes its player's last applied. */
    public boolean spendsNumber() {
        return this != DUPLICATE && this != UNSEATED && this != WITHDRAWN;
    }
}
