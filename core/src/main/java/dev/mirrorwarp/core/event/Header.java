package dev.mirrorwarp.core.event;

import dev.mirrorwarp.api.PlayerId;
import org.jspecify.annotations.Nullable;

/**
 * All that decides whether a command applies, so that a placeholder can decide it too.
 *
 * @param number rises with each of the player's commands; the command applies only if no earlier one reached it
 */
public record Header(
        Stamp stamp,
        String room,
        PlayerId player,
        long number,
        @Nullable Guard guard) {}
