package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import java.util.ArrayList;
import java.util.List;

/** Encodes frames. {@link EventFrame} has those of events. */
final class Frames {
    /** What a datagram has room for beside its seal, and its label or a burst's epoch. */
    static final int MAX_BURST_BYTES =
            Network.MAX_DATAGRAM_BYTES - PacketCipher.MAX_OVERHEAD_BYTES - StreamLabel.MAX_BYTES;

    /** What it has room for beside a status too, and so the limit for one frame. */
    static final int MAX_BYTES = MAX_BURST_BYTES - LinkStatus.MAX_BYTES;

    /** So many fit, even at nine bytes for each end. */
    static final int MAX_RANGES = (MAX_BYTES - 2) / 18;

    private static final int SLICE_BYTES = MAX_BYTES - 16;
    private static final int MAX_PARTS = 1_024;

    static final int EVENT = 0;
    static final int SUCCESSOR = 1;
    private static final int PLACEHOLDER = 2;
    private static final int PART = 3;
    private static final int NACK = 4;
    private static final int FETCH = 5;
    private static final int NOTE = 6;
    private static final int CHUNK = 7;
    private static final int RECEIPT = 8;
    private static final int PADDING = 9;
    private static final int PARTS_HELD = 10;

    private Frames() {}

    static ByteWriter write(Frame.Padding padding, ByteWriter out) {
        for (int i = 0; i < padding.bytes(); i++) {
            out.u8(PADDING);
        }
        return out;
    }

    static Bytes encode(Frame.Hollow hollow) {
        return EventFrame.writePlaceholder(hollow.placeholder(), null, new ByteWriter().u8(PLACEHOLDER))
                .toBytes();
    }

    static Bytes encode(Frame.Nack nack) {
        ByteWriter out = new ByteWriter()
                .u8(nack.payloads() ? FETCH : NACK)
                .unsigned(nack.ranges().size());
        long previous = 0;
        for (Range range : nack.ranges()) {
            out.unsigned(range.first() - previous).unsigned(range.last() - range.first());
            previous = range.last();
        }
        return out.toBytes();
    }

    static Bytes encode(Frame.PartsHeld held) {
        return new ByteWriter()
                .u8(PARTS_HELD)
                .unsigned(held.sequence())
                .bytes(held.parts())
                .toBytes();
    }

    static Bytes encode(Frame.Note note) {
        return new ByteWriter()
                .u8(NOTE)
                .unsigned(note.number())
                .bytes(note.message())
                .toBytes();
    }

    static Bytes encode(Frame.Chunk chunk) {
        return new ByteWriter()
                .u8(CHUNK)
                .unsigned(chunk.number())
                .bool(chunk.last())
                .bytes(chunk.slice())
                .toBytes();
    }

    static Bytes encode(Frame.Receipt receipt) {
        return new ByteWriter()
                .u8(RECEIPT)
                .unsigned(receipt.through())
                .bytes(receipt.beyond())
                .toBytes();
    }

    /** Reads one frame of the stream of mirror {@code origin}. */
    static Frame read(ByteReader in, int origin, RoomNameReader rooms) {
        int kind = in.u8();
        return switch (kind) {
            case EVENT, SUCCESSOR -> EventFrame.skim(in, kind, origin, rooms);
            case PLACEHOLDER -> new Frame.Hollow(EventFrame.readPlaceholder(in, null, origin));
            case PART -> {
                long sequence = in.unsigned();
                int count = in.below(MAX_PARTS + 1);
                yield new Frame.Part(sequence, in.below(count), count, in.bytes());
            }
            case NACK, FETCH -> new Frame.Nack(readRanges(in), kind == FETCH);
            case PARTS_HELD -> new Frame.PartsHeld(in.unsigned(), in.bytes());
            case NOTE -> new Frame.Note(in.unsigned(), in.bytes());
            case CHUNK -> new Frame.Chunk(in.unsigned(), in.bool(), in.bytes());
            case RECEIPT -> new Frame.Receipt(in.unsigned(), in.bytes());
            case PADDING -> new Frame.Padding(in.skipRest() + 1);
            default -> throw new MalformedException("no frame is of kind " + kind);
        };
    }

    /** Returns an event's frame, or its parts if it is too large. */
    static List<Bytes> split(long sequence, Bytes frame) {
        if (frame.length() <= MAX_BYTES) {
            return List.of(frame);
        }
        int count = (frame.length() + SLICE_BYTES - 1) / SLICE_BYTES;
        BrokenInvariant.unless(count <= MAX_PARTS, "admission limits an event's size");
        List<Bytes> parts = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            Bytes slice = frame.slice(index * SLICE_BYTES, Math.min(frame.length(), (index + 1) * SLICE_BYTES));
            parts.add(new ByteWriter()
                    .u8(PART)
                    .unsigned(sequence)
                    .unsigned(count)
                    .unsigned(index)
                    .bytes(slice)
                    .toBytes());
        }
        return parts;
    }

    private static List<Range> readRanges(ByteReader in) {
        List<Range> ranges = new ArrayList<>();
        long previous = 0;
        for (int left = in.count(); left > 0; left--) {
            long first = previous + in.unsigned();
            previous = first + in.unsigned();
            ranges.add(new Range(first, previous));
        }
        return ranges;
    }
}
