package dev.mirrorwarp.core.room;

import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.RecordingScope;
import dev.mirrorwarp.core.room.timeline.Scheme;

/**
 * How a mirror runs each of its rooms.
 *
 * @param mirror its name
 * @param updateMicros the least interval between updates to its players
 */
public record RoomSettings(
        String mirror,
        Scheme scheme,
        Shedding shedding,
        long deadlineMicros,
        long updateMicros,
        RecordingScope recordingScope) {}
