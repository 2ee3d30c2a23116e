package dev.mirrorwarp.api;

import java.time.Duration;

/** What a {@link Check} sees: the room as the player's home has it now. */
public interface Home extends State {
    /** The player whose command this is. */
    PlayerId player();

    /** The time since this home last accepted such a command from the player; a minute at most, and for the first. */
    Duration sinceLast();
}
