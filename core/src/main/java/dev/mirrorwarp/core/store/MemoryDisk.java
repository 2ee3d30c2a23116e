package dev.mirrorwarp.core.store;

import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A disk that lasts as long as the object does. Safe for several threads. */
public final class MemoryDisk implements Disk {
    private final Map<Space, NavigableMap<Bytes, Bytes>> spaces = new EnumMap<>(Space.class);
    private long batches;

    @Override
    public synchronized List<Item> scan(Space space, Bytes after, int limit) {
        List<Item> items = new ArrayList<>();
        Iterator<Map.Entry<Bytes, Bytes>> rest =
                space(space).tailMap(after, false).entrySet().iterator();
        while (items.size() < limit && rest.hasNext()) {
            Map.Entry<Bytes, Bytes> next = rest.next();
            items.add(new Item(next.getKey(), next.getValue()));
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
