package dev.mirrorwarp.core.room;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.room.view.RoomView;
import org.jspecify.annotations.Nullable;

/**
 * Whose command it is.
 *
 * @param view what the player is shown; null for a command that does not come from a client, and needs no seat
 * @param sinceMicros when they connected
 */
public record Origin(String room, PlayerId player, @Nullable RoomView view, long sinceMicros) {}
