package dev.mirrorwarp.core.clock;

import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;

/**
 * The clock fields of a packet. Times are on local clocks, which nobody slews, so that one mirror's corrections do not
 * look like drift to another.
 *
 * @param sentMicros when this packet left
 * @param echoMicros when the last packet to arrive from the other end left there, or {@link #NO_ECHO}
 * @param heldMicros how long ago that one arrived
 * @param meshOffsetMicros the sender's mesh time minus its local time
 * @param running whether the sender's mesh time has started
 */
public record ClockSample(long sentMicros, long echoMicros, long heldMicros, long meshOffsetMicros, boolean running) {
    public static final long NO_ECHO = -1;

    public void write(ByteWriter out) {
        out.unsigned(sentMicros).unsigned(echoMicros + 1).unsigned(heldMicros);
        out.signed(meshOffsetMicros).bool(running);
    }

    public static ClockSample read(ByteReader in) {
        return new ClockSample(in.unsigned(), in.unsigned() - 1, in.unsigned(), in.signed(), in.bool());
    }
}
