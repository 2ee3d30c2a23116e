package dev.mirrorwarp.core.event;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.mirrorwarp.wire.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * Hashes rows. A room's hash is the sum of its rows' hashes, and the world's is the sum of its rooms', so a change costs
 * the same however large the world is. It detects accidents, not attacks: mirrors trust each other. Not safe for two threads.
 */
public final class RowHasher {
    private static final Hasher64 HASH = Hashing.komihash5_0();

    private final ByteWriter scratch = new ByteWriter();

    /** An absent row hashes to 0. */
    public long hash(String room, Key key, @Nullable Value value) {
        if (value == null) {
            return 0;
        }
        key.write(scratch.clear().text(room)).raw(value.bytes());
        return HASH.hashBytesToLong(scratch.buffer(), 0, scratch.length());
    }

    public long hash(Cut.Change change) {
        return hash(change.room(), change.row().key(), change.row().value());
    }
}
