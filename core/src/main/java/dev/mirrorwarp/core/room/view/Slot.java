package dev.mirrorwarp.core.room.view;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.protocol.Op;
import org.jspecify.annotations.Nullable;

/** A row as it was last shown. Its number is never used again in this view of the room. */
final class Slot {
    final long number;
    final Key key;

    /** Null once the row is gone. */
    @Nullable
    Value value;

    /** Null while nobody may see it. */
    @Nullable
    Topic topic;

    Slot(long number, Key key) {
        this.number = number;
        this.key = key;
    }

    Op put() {
        return new Op.Put(
                number, key.table(), key.bytes(), requireNonNull(value).bytes());
    }
}
