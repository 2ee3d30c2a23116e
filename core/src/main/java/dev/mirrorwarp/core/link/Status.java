package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.clock.ClockSample;
import dev.mirrorwarp.core.membership.Progress;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;

/**
 * What every packet begins with. A heartbeat is a packet with nothing else.
 *
 * @param received the sender has the receiver's stream up to here, with no gap
 * @param backlog how many events wait to run at the sender
 * @param lossPermille of the receiver's packets to the sender
 */
record Status(ClockSample clock, Promise promise, Progress progress, long received, long backlog, int lossPermille) {
    /** Eleven numbers of nine bytes at most, a hash, a flag and the loss. */
    static final int MAX_BYTES = 11 * 9 + 8 + 1 + 2;

    ByteWriter write(ByteWriter out) {
        clock.write(out);
        out.unsigned(promise.micros()).unsigned(promise.sequence());
        progress.write(out);
        return out.unsigned(received).unsigned(backlog).unsigned(lossPermille);
    }

    static Status read(ByteReader in) {
        return new Status(
                ClockSample.read(in),
                new Promise(in.unsigned(), in.unsigned()),
                Progress.read(in),
                in.unsigned(),
                in.unsigned(),
                in.below(1_001));
    }
}
