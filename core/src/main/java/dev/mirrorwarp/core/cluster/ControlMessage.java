package dev.mirrorwarp.core.cluster;

import dev.mirrorwarp.wire.ByteWriter;

/** The kinds of message between mirrors, other than events. Each message begins with its kind's place in this list. */
public enum ControlMessage {
    REPORT,
    CONFIG,
    RAFT,
    /** Asks for the world. This and the kinds down to {@link #EPOCH}, and {@link #NO_MORE}, go on with the copy's random number. */
    WANT,
    ROWS,
    UNHANDLED,
    /** The commands that recent cuts refused. */
    REFUSALS,
    /** The rows so far are those of this final cut. */
    BASE,
    FINAL_CUT,
    SETTLED_CUT,
    /** The cuts so far reach the start of this epoch, of which the receiver is a member. */
    EPOCH,
    /** The donor has given the copy up. */
    NO_MORE,
    /** Cuts that are not final, for a mirror whose hash differs. */
    EVIDENCE;

    public ByteWriter begin() {
        return new ByteWriter().choice(this);
    }
}
