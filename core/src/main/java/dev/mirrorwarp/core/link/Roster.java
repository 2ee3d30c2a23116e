package dev.mirrorwarp.core.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * The mirrors that this one is told of, and which of them it is. Those who found a mesh must have the same list. Later the
 * mesh itself knows who belongs, and the list only says whom to call.
 *
 * @param address where this mirror is reached, for peers that were not told of it; the engine only passes it on
 */
public record Roster(List<String> names, int self, String address) {
    public static final int MAX_MIRRORS = 16;
    public static final int MAX_NAME_BYTES = 100;

    public static final int MAX_ADDRESS_BYTES = 300;

    public Roster {
        names = List.copyOf(names);
        if (names.size() > MAX_MIRRORS) {
            throw new IllegalArgumentException("a mesh has at most " + MAX_MIRRORS + " mirrors, not " + names.size());
        }
        if (Set.copyOf(names).size() < names.size()) {
            throw new IllegalArgumentException("two mirrors have one name: " + names);
        }
        Objects.checkIndex(self, names.size());
        if (names.stream().anyMatch(name -> name.getBytes(UTF_8).length > MAX_NAME_BYTES)
                || address.getBytes(UTF_8).length > MAX_ADDRESS_BYTES) {
            throw new IllegalArgumentException(
                    "a mirror's name has at most " + MAX_NAME_BYTES + " bytes, and its address " + MAX_ADDRESS_BYTES);
        }
    }

    public Roster(List<String> names, int self) {
        this(names, self, "");
    }

    public String name() {
        return names.get(self);
    }

    public long fingerprint() {
        HashStream64 hash = Hashing.komihash5_0().hashStream();
        names.forEach(hash::putString);
        return hash.getAsLong();
    }
}
