package dev.mirrorwarp.core.store;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;

/** Guards what no hash of the world covers. */
final class Checksum {
    private static final Hasher64 HASH = Hashing.komihash5_0();

    private Checksum() {}

    static Bytes add(Bytes value) {
        return new ByteWriter()
                .raw(value)
                .fixed64(HASH.hashBytesToLong(value.toArray()))
                .toBytes();
    }

    static Bytes remove(Bytes stored, String what) {
        Bytes value = stored.slice(0, Math.max(0, stored.length() - Long.BYTES));
        if (!add(value).equals(stored)) {
            throw Halt.damaged(what + " fails its checksum");
        }
        return value;
    }
}
