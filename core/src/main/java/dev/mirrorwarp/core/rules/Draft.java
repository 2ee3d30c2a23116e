package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule's writes, laid over the state that it reads. Nothing reaches that state until the rule has returned. */
final class Draft implements Source {
    private final Source below;
    private final Map<Key, Row> writes = new LinkedHashMap<>(4);
    private boolean readBelow;
    private boolean closed;

    Draft(Source below) {
        this.below = below;
    }

    void write(Key key, @Nullable Value value) {
        requireOpen();
        writes.put(key, new Row(key, value));
    }

    @Override
    public @Nullable Value read(Key key) {
        requireOpen();
        Row own = writes.get(key);
        if (own != null) {
            return own.value();
        }
        readBelow = true;
        return below.read(key);
    }

    @Override
    public List<Row> scan(int table, @Nullable Bytes bucket) {
        requireOpen();
        readBelow = true;
        return Stream.concat(
                        below.scan(table, bucket).stream().filter(row -> !writes.containsKey(row.key())),
                        writes.values().stream().filter(row -> row.isIn(table, bucket)))
                .toList();
    }

    List<Row> writes() {
        return List.copyOf(writes.values());
    }

    void revertTo(List<Row> earlier) {
        writes.clear();
        earlier.forEach(row -> writes.put(row.key(), row));
    }

    boolean readAnything() {
        return readBelow;
    }

    void close() {
        closed = true;
    }

    void requireOpen() {
        if (closed) {
            throw new IllegalStateException("a world is valid only while its rule runs");
        }
    }
}
