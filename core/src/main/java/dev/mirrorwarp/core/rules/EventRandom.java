package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.nio.ByteBuffer;

/**
 * An event's random numbers: HMAC in counter mode over its stamp. A fast generator would not do, since one card that a
 * player sees would give away the rest of the same deal.
 */
public final class EventRandom {
    /** Keeps these seeds apart from all else that the world's secret signs. */
    private static final String PURPOSE = "the random numbers of a room in a cut";

    private final Secret secret;
    private final Stamp stamp;
    private ByteBuffer block = ByteBuffer.allocate(0);
    private int blocks;

    public EventRandom(Secret secret, Stamp stamp) {
        this.secret = secret;
        this.stamp = stamp;
    }

    /** Behind one room's random numbers in one cut. A recording can hold it, since it tells nothing of other rooms or of cuts to come. */
    public static Bytes seedOf(Secret world, String room, long cut) {
        byte[] digest = world.sign(new ByteWriter().text(PURPOSE).text(room).unsigned(cut));
        return Bytes.copyOf(digest).slice(0, Secret.MIN_BYTES);
    }

    public double fraction() {
        return (double) (next() >>> 11) * 0x1.0p-53;
    }

    public int below(int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("the bound must be positive, not " + bound);
        }
        // The bias of 64 bits folded into 31 is under one in eight billion.
        return (int) Long.remainderUnsigned(next(), bound);
    }

    private long next() {
        if (!block.hasRemaining()) {
            block = ByteBuffer.wrap(secret.sign(stamp.write(new ByteWriter()).unsigned(blocks++)));
        }
        return block.getLong();
    }
}
