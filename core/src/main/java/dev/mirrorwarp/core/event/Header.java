package dev.mirrorwarp.core.event;

import dev.mirrorwarp.api.PlayerId;
import org.jspecify.annotations.Nullable;

/**
 * All that decides whether a command applies, so that a placeholder can decide it too.
 *
 * @param number rises with each of the player's commands, and the command applies only if no earlier one reached it; or
 *     {@link #UNNUMBERED}
 * @param seated whether it applies only while its player is in the room
 * @param capped whether its rule is refused if it makes the room larger
 */
public record Header(
        Stamp stamp,
        String room,
        PlayerId player,
        long number,
        boolean seated,
        boolean capped,
        @Nullable Guard guard) {
    /** For what the engine itself submits, such as a join. */
    public static final long UNNUMBERED = 0;
}
