package dev.mirrorwarp.wire.client;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One row, and if its table is interpolated, the values that it has just had. They are decoded when first read. */
final class TrackedRow {
    private static final class Value {
        final long micros;
        final Bytes bytes;

        @Nullable
        Object decoded;

        boolean revised;

        Value(long micros, Bytes bytes) {
            this.micros = micros;
            this.bytes = bytes;
        }

        <V> V as(Class<V> type) {
            if (!type.isInstance(decoded)) {
                decoded = LocalType.<V>of(type).codec().decode(bytes);
            }
            return type.cast(requireNonNull(decoded));
        }
    }

    final String table;
    final Bytes key;
    long slot;

    private final Value decodedKey;

    /** Oldest first. */
    private final Deque<Value> values = new ArrayDeque<>(2);

    TrackedRow(String table, Bytes key) {
        this.table = table;
        this.key = key;
        decodedKey = new Value(0, key);
    }

    void set(Bytes bytes, long micros, long memoryMicros) {
        // Values from later were rolled back, or came from another home, whose time was ahead.
        while (!values.isEmpty() && values.getLast().micros >= micros) {
            values.removeLast();
        }
        values.add(new Value(micros, bytes));
        Value oldest = values.remove();
        while (!values.isEmpty() && values.element().micros <= micros - memoryMicros) {
            oldest = values.remove();
        }
        values.addFirst(oldest);
    }

    /** Says that the last value came with a correction. */
    void markRevised() {
        values.getLast().revised = true;
    }

    Bytes bytes() {
        return values.getLast().bytes;
    }

    <K> K key(Class<K> type) {
        return decodedKey.as(type);
    }

    <V> V value(Class<V> type) {
        return values.getLast().as(type);
    }

    /**
     * Interpolates the row's value. After a pause, the row starts to move only {@code maxStepMicros} before its next
     * value. Nothing is extrapolated.
     */
    <V> V valueAt(long micros, long maxStepMicros, Class<V> type, Blend<V> blend) {
        Value from = values.element();
        for (Value to : values) {
            if (to.micros > micros) {
                // A correction gives only its two ends, and the row did not pause between them.
                long start =
                        from.revised && to.revised ? from.micros : Math.max(from.micros, to.micros - maxStepMicros);
                return micros <= start
                        ? from.as(type)
                        : blend.between(
                                from.as(type), to.as(type), (double) (micros - start) / (double) (to.micros - start));
            }
            from = to;
        }
        return from.as(type);
    }
}
