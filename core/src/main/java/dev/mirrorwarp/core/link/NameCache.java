package dev.mirrorwarp.core.link;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the names in a peer's events. The same few come again and again, and making each anew is a tenth of a link's work. */
final class NameCache {
    private record Known<T>(Bytes encoded, T name) {}

    private static final int SLOTS = 4_096;

    /** By hash. A name that meets another in its slot takes its place. */
    private final List<@Nullable Known<PlayerId>> players = new ArrayList<>(Collections.nCopies(SLOTS, null));

    private @Nullable Known<String> room;

    String readRoom(ByteReader in) {
        if (room == null || !in.skip(room.encoded)) {
            String name = in.text();
            room = new Known<>(encode(name), name);
        }
        return room.name;
    }

    PlayerId readPlayer(ByteReader in) {
        int slot = Math.floorMod(in.peekHash(), SLOTS);
        Known<PlayerId> player = players.get(slot);
        if (player == null || !in.skip(player.encoded)) {
            String name = in.text();
            try {
                player = new Known<>(encode(name), new PlayerId(name));
            } catch (IllegalArgumentException e) {
                throw new MalformedException("a player's name is empty or too long");
            }
            players.set(slot, player);
        }
        return player.name;
    }

    private static Bytes encode(String name) {
        return new ByteWriter().text(name).toBytes();
    }
}
