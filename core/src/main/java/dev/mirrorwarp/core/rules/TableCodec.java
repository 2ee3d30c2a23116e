package dev.mirrorwarp.core.rules;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.Ranking;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.internal.Shape;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A table, with its number, its encodings, and its index or ranking. */
public final class TableCodec<K, V> {
    private final int number;
    private final Table<K, V> table;
    private final Codec<K> keys;
    private final Codec<V> values;
    private final Shape valueShape;
    private final @Nullable Index<K, V, Object> index;
    private final @Nullable Ranking<K, V, Object> ranking;
    private final @Nullable Comparator<RankedKey> order;
    private final @Nullable Codec<Object> buckets;

    @SuppressWarnings("unchecked") // The index is this table's, and only ever given buckets of its own type.
    TableCodec(int number, Table<K, V> table, @Nullable Index<?, ?, ?> index, @Nullable Ranking<?, ?, ?> ranking) {
        this.number = number;
        this.table = table;
        this.keys = Codec.of(table.keyType());
        this.values = Codec.of(table.valueType());
        this.valueShape = Shape.of(table.valueType(), "value");
        this.index = (Index<K, V, Object>) index;
        this.ranking = (Ranking<K, V, Object>) ranking;
        this.order = ranking == null ? null : RankedKey.orderOf(ranking);
        this.buckets = this.index != null
                ? Codec.of(this.index.bucketType())
                : this.ranking != null ? Codec.of(this.ranking.scoreType()) : null;
    }

    public int number() {
        return number;
    }

    public Table<K, V> table() {
        return table;
    }

    public Codec<K> keys() {
        return keys;
    }

    public Codec<V> values() {
        return values;
    }

    Shape valueShape() {
        return valueShape;
    }

    /** Only for a table with an index. */
    public Codec<Object> buckets() {
        return requireNonNull(buckets);
    }

    /** Null unless the table is ranked. */
    public @Nullable Comparator<RankedKey> order() {
        return order;
    }

    public Key key(K key) {
        return new Key(number, keys.encode(key));
    }

    /** Makes a row's value from its bytes. The bucket or score follows from those, and so is the same when they are loaded. */
    public Value value(Key key, Bytes bytes) {
        if (buckets == null) {
            return new Value(bytes, null);
        }
        K decoded = keys.decode(key.bytes());
        V value = values.decode(bytes);
        return new Value(
                bytes,
                buckets.encode(
                        index != null
                                ? index.bucketOf(decoded, value)
                                : requireNonNull(ranking).scoreOf(decoded, value)));
    }

    /**
     * Encodes a bucket.
     *
     * @throws IllegalArgumentException if the game does not declare the index
     */
    public <B> Bytes bucket(Index<?, ?, B> index, B bucket) {
        if (index != this.index) {
            throw new IllegalArgumentException("the game does not declare this index of table " + table);
        }
        return buckets().encode(bucket);
    }

    public Optional<V> find(RowSource source, K key) {
        Value value = source.read(key(key));
        return value == null ? Optional.empty() : Optional.of(value.as(values));
    }

    Map<K, V> scan(RowSource source, @Nullable Bytes bucket) {
        Map<K, V> rows = new TreeMap<>(keys);
        source.scan(number, bucket).forEach(row -> apply(row, rows));
        return Collections.unmodifiableMap(rows);
    }

    /** Throws {@link IllegalArgumentException} if the game does not declare the ranking. */
    Ranks ranks(Ranking<?, ?, ?> ranking, RowSource source) {
        if (ranking != this.ranking) {
            throw new IllegalArgumentException("the game does not declare this ranking of table " + table);
        }
        return source.ranks(number, requireNonNull(order));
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

    String describe() {
        return table.name()
                + Shape.of(table.keyType(), "key")
                + valueShape
                + (index == null ? "" : Shape.of(index.bucketType(), "bucket"))
                + (ranking == null ? "" : Shape.of(ranking.scoreType(), "score") + " " + ranking.isDescending());
    }
}
