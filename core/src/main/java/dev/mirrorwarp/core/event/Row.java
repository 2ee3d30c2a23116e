package dev.mirrorwarp.core.event;

import dev.mirrorwarp.wire.Bytes;
import org.jspecify.annotations.Nullable;

/** A key and its value, which is null where the row is absent or removed. */
public record Row(Key key, @Nullable Value value) {
    public @Nullable Bytes bucket() {
        return value == null ? null : value.bucket();
    }

    public Address address() {
        return new Address(key, bucket());
    }

    /** Whether a scan of this table, or of one bucket of it, finds the row. */
    public boolean isIn(int table, @Nullable Bytes bucket) {
        return key.table() == table && value != null && (bucket == null || bucket.equals(value.bucket()));
    }
}
