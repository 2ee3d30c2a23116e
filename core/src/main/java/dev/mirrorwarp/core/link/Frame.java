package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;

/** What follows a packet's status. {@link Frames} has the encoding. */
sealed interface Frame
        permits EncodedEvent,
                Frame.Hollow,
                Frame.Part,
                Frame.Nack,
                Frame.PartsHeld,
                Frame.Note,
                Frame.Chunk,
                Frame.Receipt,
                Frame.Padding {

    /** The answer to a request for an event that has since been superseded. */
    record Hollow(Placeholder placeholder) implements Frame {}

    /** A slice of an event's frame that fits no datagram. */
    record Part(long sequence, int index, int count, Bytes slice) implements Frame {}

    /**
     * A request for what is missing.
     *
     * @param payloads whether a placeholder will not do
     */
    record Nack(List<Range> ranges, boolean payloads) implements Frame {}

    /** The parts of a split event that have come, a bit for each. A repair leaves them out. */
    record PartsHeld(long sequence, Bytes parts) implements Frame {}

    /** A message that may be lost. Its number tells its copies from the next. */
    record Note(long number, Bytes message) implements Frame {}

    /** A slice of a message that may not. */
    record Chunk(long number, boolean last, Bytes slice) implements Frame {}

    /** All chunks up to a number have come, and those whose bits are set, counted from the next but one. */
    record Receipt(long through, Bytes beyond) implements Frame {}

    /** The rest of a packet, which says nothing. */
    record Padding(int bytes) implements Frame {}
}
