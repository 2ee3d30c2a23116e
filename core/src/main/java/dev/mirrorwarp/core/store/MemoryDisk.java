package dev.mirrorwarp.core.store;

import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A disk that lasts as long as the object does. Safe for several threads. */
public final class MemoryDisk implements Disk {
    private final Map<Space, NavigableMap<Bytes, Bytes>> spaces = new EnumMap<>(Space.class);
    private long batches;

    @Override
    public synchronized List<Item> read(Space space, Bytes from, @Nullable Bytes before, int limit) {
        List<Item> items = new ArrayList<>();
        long bytes = 0;
        for (Map.Entry<Bytes, Bytes> next : space(space).tailMap(from, true).entrySet()) {
            if (items.size() == limit
                    || bytes >= MAX_PAGE_BYTES
                    || (before != null && next.getKey().compareTo(before) >= 0)) {
                break;
            }
            items.add(new Item(next.getKey(), next.getValue()));
            bytes += next.getValue().length();
        }
        return items;
    }

    @Override
    public synchronized long write(List<Write> batch) {
        for (Write write : batch) {
            if (write instanceof Put put) {
                space(put.space()).put(put.key(), put.value());
            } else if (write instanceof Delete delete) {
                space(delete.space()).remove(delete.key());
            } else if (write instanceof Clear clear) {
                spaces.remove(clear.space());
            }
        }
        return ++batches;
    }

    @Override
    public synchronized long durable() {
        return batches;
    }

    @Override
    public void sync() {}

    private NavigableMap<Bytes, Bytes> space(Space space) {
        return spaces.computeIfAbsent(space, absent -> new TreeMap<>());
    }
}
