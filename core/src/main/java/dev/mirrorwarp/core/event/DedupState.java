package dev.mirrorwarp.core.event;

import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import org.jspecify.annotations.Nullable;

/**
 * A player's row in {@link Key#COMMAND_NUMBERS}.
 *
 * @param number of their last applied command
 * @param seated whether they are in the room. It is kept here so that one read decides a command
 */
public record DedupState(long number, boolean seated) {
    public static final DedupState NONE = new DedupState(0, false);

    private static final Codec<DedupState> CODEC = Codec.of(DedupState.class);

    public static DedupState of(@Nullable Value value) {
        return value == null ? NONE : value.as(CODEC);
    }

    public Value toValue() {
        return new Value(this);
    }

    Bytes encode() {
        return CODEC.encode(this);
    }
}
