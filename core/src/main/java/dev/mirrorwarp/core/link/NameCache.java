package dev.mirrorwarp.core.link;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the names in peers' events. The same ones come again and again, and each gives the same object, which a room then finds sooner. */
final class NameCache {
    /** Names by the hash of their bytes. A name has two slots to choose from, and if both are taken it takes over the second. */
    private static final class Names<T> {
        private static final int SLOTS = 8_192;

        private final Function<String, T> maker;
        private final @Nullable Bytes[] encoded = new Bytes[SLOTS];
        private final @Nullable Object[] names = new Object[SLOTS];

        Names(Function<String, T> maker) {
            this.maker = maker;
        }

        @SuppressWarnings("unchecked") // Only the maker's objects are put in.
        T read(ByteReader in) {
            int first = in.peekHash() & (SLOTS - 1);
            int second = first ^ 1;
            int slot = skips(in, first) ? first : second;
            if (slot == second && !skips(in, second)) {
                slot = encoded[first] == null ? first : second;
                add(in, slot);
            }
            return (T) requireNonNull(names[slot]);
        }

        private void add(ByteReader in, int slot) {
            int start = in.position();
            names[slot] = maker.apply(in.text());
            encoded[slot] = in.since(start);
        }

        private boolean skips(ByteReader in, int slot) {
            Bytes known = encoded[slot];
            return known != null && in.skip(known);
        }
    }

    private final Names<String> rooms = new Names<>(name -> name);
    private final Names<PlayerId> players = new Names<>(NameCache::playerNamed);

    String readRoom(ByteReader in) {
        return rooms.read(in);
    }

    PlayerId readPlayer(ByteReader in) {
        return players.read(in);
    }

    private static PlayerId playerNamed(String name) {
        try {
            return new PlayerId(name);
        } catch (IllegalArgumentException e) {
            throw new MalformedException("a player's name is empty or too long");
        }
    }
}
