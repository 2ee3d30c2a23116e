package dev.mirrorwarp.core.link.clock;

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
 * @param era in which the sender's mesh time runs, or 0
 */
public record ClockSample(long sentMicros, long echoMicros, long heldMicros, long meshOffsetMicros, long era) {
    public static final long NO_ECHO = -1;

    public void write(ByteWriter out) {
        out.unsigned(sentMicros).unsigned(echoMicros + 1).unsigned(heldMicros);
        out.signed(meshOffsetMicros).unsigned(era);
    }

    public static ClockSample read(ByteReader in) {
        return new ClockSample(in.unsigned(), in.unsigned() - 1, in.unsigned(), in.signed(), in.unsigned());
    }
}
