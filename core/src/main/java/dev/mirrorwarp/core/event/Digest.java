package dev.mirrorwarp.core.event;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.wire.ByteWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The world's hash, kept up cut by cut. The state counts as the sum of its rows' hashes, so a cut costs what it changed
 * and not the size of the world. Each cut's hash takes in the one before, so mirrors that agree on a cut agree on all
 * earlier ones. It detects accidents, not attacks: mirrors trust each other.
 */
public final class Digest {
    private static final Hasher64 HASH = Hashing.komihash5_0();

    private final ByteWriter scratch = new ByteWriter();
    private long rowSum;
    private long hash;

    public void replace(String room, Key key, @Nullable Value before, @Nullable Value after) {
        rowSum += hashOf(room, key, after) - hashOf(room, key, before);
    }

    public long rowSum() {
        return rowSum;
    }

    /** Goes on from a cut. */
    public void resume(long hash, long rowSum) {
        this.hash = hash;
        this.rowSum = rowSum;
    }

    public long close(long cut, List<EmittedEffect> effects) {
        scratch.clear().fixed64(hash).unsigned(cut).fixed64(rowSum);
        for (EmittedEffect effect : effects) {
            scratch.unsigned(effect.id().micros())
                    .unsigned(effect.id().serial())
                    .text(effect.room());
            write(effect.audience()).unsigned(effect.type()).bytes(effect.payload());
        }
        hash = hashOfScratch();
        return hash;
    }

    private ByteWriter write(Audience audience) {
        if (audience instanceof Audience.Only only) {
            return scratch.u8(2).text(only.player().name());
        }
        return scratch.bool(audience instanceof Audience.Room);
    }

    private long hashOf(String room, Key key, @Nullable Value value) {
        if (value == null) {
            return 0;
        }
        key.write(scratch.clear().text(room)).raw(value.bytes());
        return hashOfScratch();
    }

    private long hashOfScratch() {
        return HASH.hashBytesToLong(scratch.buffer(), 0, scratch.length());
    }
}
