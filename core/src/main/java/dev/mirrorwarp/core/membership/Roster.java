package dev.mirrorwarp.core.membership;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The mirrors of a mesh, and which of them this one is. A mirror's number is its place in the list, which must be the
 * same everywhere.
 */
public record Roster(List<String> names, int self) {
    public static final int MAX_MIRRORS = 16;

    public Roster {
        names = List.copyOf(names);
        if (names.size() > MAX_MIRRORS) {
            throw new IllegalArgumentException("a mesh has at most " + MAX_MIRRORS + " mirrors, not " + names.size());
        }
        if (Set.copyOf(names).size() < names.size()) {
            throw new IllegalArgumentException("two mirrors have one name: " + names);
        }
        Objects.checkIndex(self, names.size());
    }

    public List<Integer> peers() {
        return IntStream.range(0, names.size()).filter(i -> i != self).boxed().toList();
    }

    public long fingerprint() {
        HashStream64 hash = Hashing.komihash5_0().hashStream();
        names.forEach(hash::putString);
        return hash.getAsLong();
    }
}
