package dev.mirrorwarp.core.room;

import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;

/**
 * How a mirror runs each of its rooms.
 *
 * @param mirror its name
 * @param maxRoomBytes the memory that a room's rows may take before it is refused growth
 */
public record RoomSettings(String mirror, Scheme scheme, Shedding shedding, long deadlineMicros, long maxRoomBytes) {}
