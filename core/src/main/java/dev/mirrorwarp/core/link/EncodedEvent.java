package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;

/**
 * An {@link EventFrame} where it lies in its packet, and so valid only until the next packet. One thread takes in all of a mirror's
 * events, so it reads no more than this, and leaves the rest to the threads of their rooms.
 *
 * @param superseded the sequence number of the event that it supersedes, or {@link #NONE}
 */
public record EncodedEvent(
        int origin,
        long sequence,
        long micros,
        String room,
        int type,
        long superseded,
        ByteReader packet,
        int start,
        int end)
        implements Frame {
    public static final long NONE = 0;

    public Stamp stamp() {
        return new Stamp(micros, origin, sequence);
    }

    /** For {@link EventFrame#read}. */
    public ByteReader frame() {
        return packet.between(start, end);
    }

    /** A copy that outlasts the packet. */
    public EncodedEvent detached() {
        ByteReader copy = new ByteWriter(end - start).raw(frame()).reader();
        return new EncodedEvent(origin, sequence, micros, room, type, superseded, copy, 0, end - start);
    }
}
