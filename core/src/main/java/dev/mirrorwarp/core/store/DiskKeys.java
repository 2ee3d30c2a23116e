package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;

/** The keys of rows on disk. A key starts with its room and goes on with its table, so each of those is one range. */
final class DiskKeys {
    private DiskKeys() {}

    static Bytes ofRoom(String room) {
        return new ByteWriter().text(room).toBytes();
    }

    static Bytes ofTable(String room, int table) {
        return new ByteWriter().text(room).unsigned(table).toBytes();
    }

    static Bytes ofRow(String room, Key key) {
        return key.write(new ByteWriter().text(room)).toBytes();
    }

    /** Appends a number so that bytes sort as numbers do. */
    static ByteWriter sortable(long number, ByteWriter out) {
        return out.fixed64(Long.reverseBytes(number));
    }

    static long readSortable(ByteReader in) {
        return Long.reverseBytes(in.fixed64());
    }

    /** The least key that is above this one. */
    static Bytes after(Bytes key) {
        return new ByteWriter().raw(key).u8(0).toBytes();
    }

    static Bytes after(List<Disk.Item> page) {
        return after(page.get(page.size() - 1).key());
    }

    /** The least key that is above all with this prefix. None of our prefixes ends in 0xFF, which UTF-8 never holds. */
    static Bytes endOf(Bytes prefix) {
        byte[] end = prefix.toArray();
        end[end.length - 1]++;
        return Bytes.copyOf(end);
    }
}
