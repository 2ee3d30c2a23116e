package dev.mirrorwarp.wire.client;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.internal.Shape;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.protocol.Schema;
import java.util.List;

/** One of this program's types, to be matched with the game's. All clients in a JVM share it. */
record LocalType<T>(String name, Codec<T> codec, Shape structure, Bytes shape) {
    private static final ClassValue<LocalType<?>> KNOWN = new ClassValue<>() {
        @Override
        protected LocalType<?> computeValue(Class<?> type) {
            return new LocalType<>(
                    type.getSimpleName(), Codec.of(type), Shape.of(type, type.getSimpleName()), Schema.describe(type));
        }
    };

    @SuppressWarnings("unchecked") // It was made from this class, and is only given that class's values.
    static <T> LocalType<T> of(Class<? extends T> type) {
        return (LocalType<T>) KNOWN.get(type);
    }

    /**
     * Finds the game's table of this name.
     *
     * @throws IllegalArgumentException if it shows none, or that has other types
     */
    static int numberOf(Table<?, ?> table, Schema schema) {
        for (Schema.Table shown : schema.tables()) {
            if (shown.name().equals(table.name())) {
                of(table.keyType()).require(shown.key(), "the key of table " + table);
                of(table.valueType()).require(shown.value(), "the value of table " + table);
                return shown.number();
            }
        }
        throw new IllegalArgumentException("the game shows no table " + table);
    }

    /**
     * Finds this type among the game's commands or effects.
     *
     * @throws IllegalArgumentException if there is none of its name, or that has other fields
     */
    int numberAmong(List<Schema.Type> types, String kind) {
        for (Schema.Type type : types) {
            if (type.name().equals(name)) {
                require(type.shape(), kind + " " + name);
                return type.number();
            }
        }
        throw new IllegalArgumentException("the game has no " + kind + " " + name);
    }

    /** A value of this type, from one of any type with the same fields. */
    T copyOf(Record value) {
        return codec.decode(LocalType.<Record>of(value.getClass()).codec().encode(value));
    }

    void require(Bytes theirs, String subject) {
        if (!shape.equals(theirs)) {
            throw new IllegalArgumentException(subject + " has another type in the game than " + name + " here");
        }
    }
}
