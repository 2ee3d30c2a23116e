package dev.mirrorwarp.api;

import dev.mirrorwarp.api.internal.Texts;

/**
 * A player, by the name that their home knows them under.
 *
 * @param name 1 to {@value #MAX_LENGTH} characters
 */
public record PlayerId(String name) implements Comparable<PlayerId> {
    public static final int MAX_LENGTH = 128;

    public PlayerId {
        if (name.isEmpty() || name.length() > MAX_LENGTH) {
            throw new IllegalArgumentException(
                    "a player's name has 1 to " + MAX_LENGTH + " characters, not " + name.length());
        }
        if (Texts.isBroken(name)) {
            throw new IllegalArgumentException("a player's name holds half of a surrogate pair");
        }
    }

    @Override
    public int compareTo(PlayerId other) {
        return name.compareTo(other.name);
    }

    @Override
    public String toString() {
        return name;
    }
}
