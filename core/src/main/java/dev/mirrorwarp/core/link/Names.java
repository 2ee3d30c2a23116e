package dev.mirrorwarp.core.link;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.MalformedException;
import org.jspecify.annotations.Nullable;

/** Reads the names in a peer's events. The same few come again and again, and making each anew is a tenth of a link's work. */
final class Names {
    private static final int SLOTS = 4_096;

    /** By hash. A name that meets another in its slot takes its place. */
    private final @Nullable PlayerId[] players = new PlayerId[SLOTS];

    private String room = "";

    String readRoom(ByteReader in) {
        room = in.text(room);
        return room;
    }

    PlayerId readPlayer(ByteReader in) {
        int slot = Math.floorMod(in.peekTextHash(), SLOTS);
        PlayerId known = players[slot];
        String name = in.text(known == null ? "" : known.name());
        if (known != null && name.equals(known.name())) {
            return known;
        }
        try {
            return players[slot] = new PlayerId(name);
        } catch (IllegalArgumentException e) {
            throw new MalformedException("a player's name is empty or too long");
        }
    }
}
