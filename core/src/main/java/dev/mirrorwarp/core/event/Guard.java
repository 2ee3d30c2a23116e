package dev.mirrorwarp.core.event;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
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

    public ByteWriter write(ByteWriter out) {
        return key.write(out).fixed64(digest);
    }

    public static Guard read(ByteReader in) {
        return new Guard(Key.read(in), in.fixed64());
    }

    public static void skip(ByteReader in) {
        Key.skip(in);
        in.fixed64();
    }

    private static long digestOf(@Nullable Value value) {
        return value == null ? 0 : HASH.hashBytesToLong(value.bytes().toArray());
    }
}
