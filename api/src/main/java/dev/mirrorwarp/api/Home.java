package dev.mirrorwarp.api;

import java.time.Duration;

/** What a {@link Check} sees: the room as the player's home has it now. */
public interface Home extends State {
    /** The player whose command this is. */
    PlayerId player();

    /** The time since this home last accepted such a command from the player, or they connected; a minute at most. */
    Duration sinceLast();

    /**
     * Pays for the command with time, and returns whether the player had enough. They earn time as it passes, for each
     * type of command, and can save up to {@code savings}. Charge a move its distance over the top speed: moves that the
     * network has bunched then pass, and sending more of them gains nothing.
     */
    boolean spend(Duration cost, Duration savings);

    /**
     * The room as this home showed it at a game time, to judge a shot by what the shooter saw. Each table goes back as far
     * as its {@linkplain Game.Builder#history history} reaches, and one without a history is as it is now.
     */
    State asShownAt(Duration time);
}
