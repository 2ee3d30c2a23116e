package dev.mirrorwarp.wire.client;

/** Where a client stands with its room. */
public enum Status {
    /** It is looking for a home, or loading a snapshot. Its rows are the last that it had, and commands wait. */
    CONNECTING,
    PLAYING,
    /** It has left, or was turned away for good. */
    ENDED
}
