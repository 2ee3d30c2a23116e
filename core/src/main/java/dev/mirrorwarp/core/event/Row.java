package dev.mirrorwarp.core.event;

import dev.mirrorwarp.wire.Bytes;
import org.jspecify.annotations.Nullable;

/** A key and its value, which is null where the row is absent or removed. */
public record Row(Key key, @Nullable Value value) {
    private static final int SIZE_STEP = 64;

    public @Nullable Bytes bucket() {
        return value == null ? null : value.bucket();
    }

    /** About what a row takes on disk, in steps, so that a number which gains a digit seldom counts as growth. */
    public static long bytes(Key key, @Nullable Value value) {
        if (value == null) {
            return 0;
        }
        // Encoding a command number only to measure it would slow every command.
        int length = key.table() == Key.COMMAND_NUMBERS ? 0 : value.bytes().length();
        return ((key.bytes().length() + length) / SIZE_STEP + 1L) * SIZE_STEP;
    }

    public Address address() {
        return new Address(key, bucket());
    }

    /** Whether a scan of this table, or of one bucket of it, finds the row. */
    public boolean isIn(int table, @Nullable Bytes bucket) {
        return key.table() == table && value != null && (bucket == null || bucket.equals(value.bucket()));
    }
}
