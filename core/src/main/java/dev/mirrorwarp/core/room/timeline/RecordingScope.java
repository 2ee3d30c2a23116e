package dev.mirrorwarp.core.room.timeline;

/** Which rooms' history a mirror keeps whole, for recordings. Such a room skips and packs none of its events. */
public enum RecordingScope {
    NONE,
    /** Those that their kind or an operator has chosen. */
    CHOSEN,
    ALL
}
