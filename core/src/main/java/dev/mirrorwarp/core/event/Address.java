package dev.mirrorwarp.core.event;

import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import org.jspecify.annotations.Nullable;

/** Where a write goes: its key, and its bucket if the table has an index and the write is not a removal. */
public record Address(Key key, @Nullable Bytes bucket) {
    public ByteWriter write(ByteWriter out) {
        key.write(out).bool(bucket != null);
        return bucket == null ? out : out.bytes(bucket);
    }

    public static Address read(ByteReader in) {
        return new Address(Key.read(in), in.bool() ? in.bytes() : null);
    }

    static void skip(ByteReader in) {
        Key.skip(in);
        if (in.bool()) {
            in.skipBytes();
        }
    }
}
