package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.link.clock.ClockSample;
import dev.mirrorwarp.core.link.congestion.Ack;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * What a packet says beside its frames. A heartbeat is a packet with nothing else.
 *
 * @param lossPermille of the receiver's packets to the sender
 * @param stream null unless the sender counts both mirrors as active
 */
record LinkStatus(
        ClockSample clock,
        Ack ack,
        int lossPermille,
        @Nullable OfStream stream) {
    /** Fifteen numbers of nine bytes at most, a hash, and the loss. */
    static final int MAX_BYTES = 15 * 9 + 8 + 2;

    /**
     * How things stand between two active mirrors.
     *
     * @param received the sender has the receiver's stream up to here, with no gap
     * @param seen the highest number that it knows of in that stream
     * @param backlog how many events wait to run at the sender
     */
    record OfStream(Promise promise, CutProgress progress, long received, long seen, long backlog) {}

    ByteWriter write(ByteWriter out) {
        clock.write(out);
        out.unsigned(ack.packet()).unsigned(ack.bytes()).unsigned(lossPermille);
        if (stream == null) {
            return out;
        }
        stream.progress.write(out.unsigned(stream.promise.micros()).unsigned(stream.promise.sequence()));
        return out.unsigned(stream.received)
                .unsigned(stream.seen - stream.received)
                .unsigned(stream.backlog);
    }

    static LinkStatus read(ByteReader in, StreamLabel label) {
        return new LinkStatus(
                ClockSample.read(in),
                new Ack(in.unsigned(), in.unsigned()),
                in.below(1_001),
                label.stream() == 0 ? null : readStream(in));
    }

    private static OfStream readStream(ByteReader in) {
        Promise promise = new Promise(in.unsigned(), in.unsigned());
        CutProgress progress = CutProgress.read(in);
        long received = in.unsigned();
        return new OfStream(promise, progress, received, received + in.unsigned(), in.unsigned());
    }
}
