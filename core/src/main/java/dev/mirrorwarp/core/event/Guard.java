package dev.mirrorwarp.core.event;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import org.jspecify.annotations.Nullable;

/** What a command's home saw in one row. The command is void if its place in history shows anything else. */
public record Guard(Key key, long digest) {
    private static final Hasher64 HASH = Hashing.komihash5_0();

    public static Guard seeing(Key key, @Nullable Value value) {
        return new Guard(key, digestOf(value));
    }

    public boolean accepts(@Nullable Value value) {
        return digest == digestOf(value);
    }

    private static long digestOf(@Nullable Value value) {
        return value == null ? 0 : HASH.hashBytesToLong(value.bytes().toArray());
    }
}
