package dev.mirrorwarp.core.room;

import dev.mirrorwarp.api.PlayerId;

/**
 * Whose command it is.
 *
 * @param seated whether it comes from a client, and so applies only while its player is in the room
 * @param sinceMicros when they connected
 */
public record Origin(PlayerId player, boolean seated, long sinceMicros) {
    /** For a command that does not come from a client. */
    public static Origin unseated(PlayerId player) {
        return new Origin(player, false, Long.MIN_VALUE);
    }
}
