package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.internal.Kind;
import dev.mirrorwarp.api.internal.Texts;

/** What a room's name says. {@code profile:ada} is of the kind {@code profile}, if the game has that, and its owner is {@code ada}. */
public final class RoomNames {
    /** Without its kind, so that every player can have a room of each. */
    public static final int MAX_LENGTH = PlayerId.MAX_LENGTH;

    /** The rooms that the engine keeps for itself are of this kind. No game can declare it. */
    static final String ENGINE_KIND = "$mirrorwarp";

    static final char SEPARATOR = ':';

    private RoomNames() {}

    public static boolean isTooLong(String room) {
        return room.length() > MAX_LENGTH
                && (kindOf(room).isEmpty() || ownerOf(room).length() > MAX_LENGTH);
    }

    /**
     * Returns the name.
     *
     * @throws IllegalArgumentException if no room can have it
     */
    public static String require(String room) {
        if (isTooLong(room)) {
            throw new IllegalArgumentException("a room's name has at most " + MAX_LENGTH + " characters");
        }
        if (Texts.isBroken(room)) {
            throw new IllegalArgumentException("a room's name holds half of a surrogate pair");
        }
        return room;
    }

    /** What stands before the first colon, if that could be a kind, and otherwise nothing. */
    public static String kindOf(String room) {
        int end = room.indexOf(SEPARATOR);
        return end < 0 || end > Kind.MAX_NAME_LENGTH ? "" : room.substring(0, end);
    }

    static String ownerOf(String room) {
        return room.substring(room.indexOf(SEPARATOR) + 1);
    }

    static String ofEngine(String name) {
        return ENGINE_KIND + SEPARATOR + name;
    }
}
