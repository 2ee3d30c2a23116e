package dev.mirrorwarp.core.event;

import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;

/**
 * What stands in for a superseded event: its header and where it writes, without the values.
 *
 * @param encodedWrites left as bytes, since most come after their event has run, and are never looked at
 */
public record Placeholder(Header header, Bytes encodedWrites) {
    public Placeholder(Header header, List<Address> writes) {
        this(header, encode(writes));
    }

    /** Reads what follows the header. */
    public static Placeholder read(Header header, ByteReader in) {
        int start = in.position();
        skipWrites(in);
        return new Placeholder(header, in.since(start));
    }

    public static void skipWrites(ByteReader in) {
        for (int left = in.count(); left > 0; left--) {
            Address.skip(in);
        }
    }

    public Stamp stamp() {
        return header.stamp();
    }

    public List<Address> writes() {
        ByteReader in = encodedWrites.reader();
        return in.list(() -> Address.read(in));
    }

    private static Bytes encode(List<Address> writes) {
        ByteWriter out = new ByteWriter();
        return out.list(writes, address -> address.write(out)).toBytes();
    }
}
