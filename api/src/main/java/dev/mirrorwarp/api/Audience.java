package dev.mirrorwarp.api;

/** Who an effect is for. */
public sealed interface Audience {
    /** Every player in the room. */
    static Audience room() {
        return new Room();
    }

    /** One player. */
    static Audience only(PlayerId player) {
        return new Only(player);
    }

    /** No player: the effect is for the game's backend alone. */
    static Audience nobody() {
        return new Nobody();
    }

    /** See {@link #room()}. */
    record Room() implements Audience {}

    /** See {@link #only}. */
    record Only(PlayerId player) implements Audience {}

    /** See {@link #nobody()}. */
    record Nobody() implements Audience {}
}
