package dev.mirrorwarp.api;

import static java.util.Objects.requireNonNull;

/** Who sees an effect, or a row. */
public sealed interface Audience {
    /** Every player in the room. */
    static Audience room() {
        return new Room();
    }

    /** The player who is a row's key, or whose command emits the effect. */
    static Audience owner() {
        return new Owner();
    }

    /** One player. */
    static Audience only(PlayerId player) {
        return new Only(player);
    }

    /** No player: it is for the game's backend alone. */
    static Audience nobody() {
        return new Nobody();
    }

    /** See {@link #room()}. */
    record Room() implements Audience {}

    /** See {@link #owner()}. */
    record Owner() implements Audience {}

    /** See {@link #only}. */
    record Only(PlayerId player) implements Audience {
        public Only {
            requireNonNull(player);
        }
    }

    /** See {@link #nobody()}. */
    record Nobody() implements Audience {}
}
