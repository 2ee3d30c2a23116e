package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.clock.ClockSample;
import dev.mirrorwarp.core.membership.Progress;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * What every packet begins with. A heartbeat is a packet with nothing else.
 *
 * @param lossPermille of the receiver's packets to the sender
 * @param stream null unless the sender counts both mirrors as active
 */
record Status(ClockSample clock, int lossPermille, @Nullable OfStream stream) {
    /** Fourteen numbers of nine bytes at most, a hash, and the loss. */
    static final int MAX_BYTES = 14 * 9 + 8 + 2;

    /**
     * How things stand between two active mirrors.
     *
     * @param id the epoch since which both are active, which tells this pair of lives from any other
     * @param base the sender's events up to this number were before the receiver's time
     * @param received the sender has the receiver's stream up to here, with no gap
     * @param backlog how many events wait to run at the sender
     */
    record OfStream(long id, long base, Promise promise, Progress progress, long received, long backlog) {}

    ByteWriter write(ByteWriter out) {
        clock.write(out);
        out.unsigned(lossPermille);
        if (stream == null) {
            return out.unsigned(0);
        }
        out.unsigned(stream.id)
                .unsigned(stream.base)
                .unsigned(stream.promise.micros())
                .unsigned(stream.promise.sequence());
        stream.progress.write(out);
        return out.unsigned(stream.received).unsigned(stream.backlog);
    }

    static Status read(ByteReader in) {
        ClockSample clock = ClockSample.read(in);
        int loss = in.below(1_001);
        long id = in.unsigned();
        return new Status(
                clock,
                loss,
                id == 0
                        ? null
                        : new OfStream(
                                id,
                                in.unsigned(),
                                new Promise(in.unsigned(), in.unsigned()),
                                Progress.read(in),
                                in.unsigned(),
                                in.unsigned()));
    }
}
