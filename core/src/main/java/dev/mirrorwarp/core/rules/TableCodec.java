package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Codec;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A game's table, with its number and its encodings. */
public record TableCodec<K, V>(int number, Codec<K> keys, Codec<V> values) {
    public Key key(K key) {
        return new Key(number, keys.encode(key));
    }

    Optional<V> find(Source source, K key) {
        Value value = source.read(key(key));
        return value == null ? Optional.empty() : Optional.of(value.as(values));
    }

    Map<K, V> scan(Source source) {
        Map<K, V> rows = new TreeMap<>(keys);
        source.scan(number).forEach(row -> apply(row, rows));
        return Collections.unmodifiableMap(rows);
    }

    /** Puts a row of this table into {@code rows}, or removes it if it is absent. */
    public void apply(Row row, Map<K, V> rows) {
        K key = keys.decode(row.key().bytes());
        Value value = row.value();
        if (value == null) {
            rows.remove(key);
        } else {
            rows.put(key, value.as(values));
        }
    }
}
