package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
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

    Draft(Source below) {
        this.below = below;
    }

    void write(Key key, @Nullable Value value) {
        writes.put(key, new Row(key, value));
    }

    @Override
    public @Nullable Value read(Key key) {
        Row own = writes.get(key);
        if (own != null) {
            return own.value();
        }
        readBelow = true;
        return below.read(key);
    }

    @Override
    public List<Row> scan(int table) {
        readBelow = true;
        return Stream.concat(
                        below.scan(table).stream().filter(row -> !writes.containsKey(row.key())),
                        writes.values().stream().filter(row -> row.key().table() == table && row.value() != null))
                .toList();
    }

    List<Row> writes() {
        return List.copyOf(writes.values());
    }

    boolean readAnything() {
        return readBelow;
    }
}
