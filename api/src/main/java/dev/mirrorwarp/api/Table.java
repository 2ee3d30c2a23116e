package dev.mirrorwarp.api;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A typed map in the world's state. Each room has its own rows. This object only names the table: rules reach the rows
 * through their {@link World}.
 *
 * <p>Keys and values are {@code Boolean}, {@code Integer}, {@code Long}, {@code Float}, {@code Double}, {@code String},
 * enums, records, or sealed interfaces of records. A record's fields may also be primitives of those kinds, and a
 * {@code List}, {@code Set}, {@code Map} or {@code Optional}. Nothing may be null.
 *
 * <p>Stored sets and maps are immutable and iterate in order. A record's constructor must keep them so: what {@code Set.copyOf}
 * and {@code Map.copyOf} return iterates differently in each JVM, so a rule that reads such a record fails.
 */
public final class Table<K, V> {
    private final String name;
    private final Class<K> keyType;
    private final Class<V> valueType;
    private final @Nullable V fallback;

    private Table(String name, Class<K> keyType, Class<V> valueType, @Nullable V fallback) {
        this.name = name;
        this.keyType = keyType;
        this.valueType = valueType;
        this.fallback = fallback;
    }

    /** Names a table. The name is unique within a game. */
    public static <K, V> Table<K, V> of(String name, Class<K> keyType, Class<V> valueType) {
        return new Table<>(requireNonNull(name), requireNonNull(keyType), requireNonNull(valueType), null);
    }

    /** Returns a table for which {@link State#get} gives {@code fallback} where a row is absent. */
    public Table<K, V> orElse(V fallback) {
        return new Table<>(name, keyType, valueType, requireNonNull(fallback));
    }

    public String name() {
        return name;
    }

    public Class<K> keyType() {
        return keyType;
    }

    public Class<V> valueType() {
        return valueType;
    }

    /** The value given to {@link #orElse}, if any. */
    public Optional<V> fallback() {
        return Optional.ofNullable(fallback);
    }

    @Override
    public String toString() {
        return name;
    }
}
