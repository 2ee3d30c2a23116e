package dev.mirrorwarp.core.event;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import org.jspecify.annotations.Nullable;

/**
 * A row's value. It is its bytes; the object is decoded from them when first read, so that a rule sees the same object
 * whichever mirror wrote it, and never one that its writer can still change.
 */
public final class Value {
    private @Nullable Bytes bytes;
    private final @Nullable Bytes bucket;
    private @Nullable Object decoded;

    public Value(Bytes bytes, @Nullable Bytes bucket) {
        this.bytes = bytes;
        this.bucket = bucket;
    }

    /** Every command writes one of these, and few of those are ever needed as bytes. */
    Value(DedupState dedup) {
        decoded = dedup;
        bucket = null;
    }

    /** Where its table's index puts it, if there is one. */
    public @Nullable Bytes bucket() {
        return bucket;
    }

    public Bytes bytes() {
        if (bytes == null) {
            bytes = ((DedupState) requireNonNull(decoded)).encode();
        }
        return bytes;
    }

    /** The value as an object. Every call must pass the codec of the row's table. */
    @SuppressWarnings("unchecked")
    public <T> T as(Codec<T> codec) {
        if (decoded == null) {
            decoded = codec.decode(bytes());
        }
        return (T) decoded;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Value value && bytes().equals(value.bytes());
    }

    @Override
    public int hashCode() {
        return bytes().hashCode();
    }

    @Override
    public String toString() {
        return bytes().toString();
    }
}
