package dev.mirrorwarp.core.store;

import dev.mirrorwarp.wire.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes more than fits in memory, a page at a time. */
final class PagedWriter {
    private static final int PAGE_WRITES = 4_096;

    private final Disk disk;
    private final Disk.Space space;
    private Map<Bytes, Disk.Write> page = new LinkedHashMap<>();
    private long pageBytes;
    private Bytes highest = Bytes.EMPTY;

    /** Empties the space. */
    PagedWriter(Disk disk, Disk.Space space) {
        this.disk = disk;
        this.space = space;
        disk.write(List.of(new Disk.Clear(space)));
    }

    /** Returns false, and writes nothing, if the key has been written before. Keys that come in order need no look at the disk. */
    boolean add(Bytes key, Bytes value) {
        if (key.compareTo(highest) > 0) {
            highest = key;
        } else {
            disk.sync(space);
            if (page.containsKey(key) || disk.get(space, key) != null) {
                return false;
            }
        }
        page.put(key, new Disk.Put(space, key, value));
        pageBytes += value.length();
        if (page.size() == PAGE_WRITES || pageBytes >= Disk.MAX_PAGE_BYTES) {
            flush();
        }
        return true;
    }

    void flush() {
        disk.write(List.copyOf(page.values()));
        page = new LinkedHashMap<>();
        pageBytes = 0;
    }

    /** Empties the space again. */
    void discard() {
        disk.write(List.of(new Disk.Clear(space)));
        disk.sync();
    }
}
