package dev.mirrorwarp.core.link;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Guard;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.MalformedException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An event, with the placeholder of the one that it supersedes. That one's header is written as its difference from the event's. */
public record EventFrame(Event event, @Nullable Placeholder predecessor) {
    private static final int SAME_PLAYER = 1;
    private static final int SAME_GUARD = 2;
    private static final int GUARDED = 4;
    private static final int SEATED = 8;
    private static final int CAPPED = 16;

    /** Appends the frame, which may have to be {@linkplain Frames#split split}. */
    ByteWriter write(ByteWriter out) {
        writeHeader(event.header(), null, out.u8(predecessor == null ? Frames.EVENT : Frames.SUCCESSOR))
                .unsigned(event.type())
                .bytes(event.payload());
        return predecessor == null ? out : writePlaceholder(predecessor, event.header(), out);
    }

    /** Reads a frame of the stream of mirror {@code origin}. A caller that knows its room saves decoding the name. */
    public static EventFrame read(ByteReader in, int origin, @Nullable String room) {
        boolean hasPredecessor = in.u8() == Frames.SUCCESSOR;
        Event event = new Event(readHeader(in, null, origin, room), in.below(Integer.MAX_VALUE), in.bytes());
        return new EventFrame(event, hasPredecessor ? readPlaceholder(in, event.header(), origin) : null);
    }

    /** In place of {@link #read}, takes only what a link needs. The frame's kind has been read. */
    static EncodedEvent skim(ByteReader in, int kind, int origin, RoomNameReader rooms) {
        int start = in.position() - 1;
        int flags = in.u8();
        long sequence = in.unsigned();
        long micros = in.unsigned();
        in.unsigned();
        String room = rooms.read(in);
        skipPlayerAndGuard(in, flags & GUARDED);
        int type = in.below(Integer.MAX_VALUE);
        in.skipBytes();
        long superseded = EncodedEvent.NONE;
        if (kind == Frames.SUCCESSOR) {
            flags = in.u8();
            superseded = sequence - in.unsigned();
            in.unsigned();
            in.signed();
            skipPlayerAndGuard(in, flags);
            Placeholder.skipWrites(in);
        }
        return new EncodedEvent(origin, sequence, micros, room, type, superseded, in, start, in.position());
    }

    static ByteWriter writePlaceholder(Placeholder placeholder, @Nullable Header successor, ByteWriter out) {
        return writeHeader(placeholder.header(), successor, out).raw(placeholder.encodedWrites());
    }

    static Placeholder readPlaceholder(ByteReader in, @Nullable Header successor, int origin) {
        return Placeholder.read(readHeader(in, successor, origin, null), in);
    }

    private static ByteWriter writeHeader(Header header, @Nullable Header successor, ByteWriter out) {
        Stamp stamp = header.stamp();
        Guard guard = header.guard();
        boolean samePlayer = successor != null && successor.player().equals(header.player());
        boolean sameGuard = successor != null && Objects.equals(successor.guard(), guard);
        out.u8((samePlayer ? SAME_PLAYER : 0)
                | (sameGuard ? SAME_GUARD : 0)
                | (guard != null ? GUARDED : 0)
                | (header.seated() ? SEATED : 0)
                | (header.capped() ? CAPPED : 0));
        if (successor == null) {
            out.unsigned(stamp.sequence())
                    .unsigned(stamp.micros())
                    .unsigned(header.number())
                    .text(header.room());
        } else {
            out.unsigned(successor.stamp().sequence() - stamp.sequence());
            out.unsigned(successor.stamp().micros() - stamp.micros());
            out.signed(successor.number() - header.number());
        }
        if (!samePlayer) {
            out.text(header.player().name());
        }
        if (guard != null && !sameGuard) {
            guard.write(out);
        }
        return out;
    }

    private static Header readHeader(
            ByteReader in, @Nullable Header successor, int origin, @Nullable String knownRoom) {
        int flags = in.u8();
        long sequence = successor == null ? in.unsigned() : successor.stamp().sequence() - in.unsigned();
        long micros = successor == null ? in.unsigned() : successor.stamp().micros() - in.unsigned();
        long number = successor == null ? in.unsigned() : successor.number() - in.signed();
        String room = successor == null ? readRoom(in, knownRoom) : successor.room();
        PlayerId player = successor != null && (flags & SAME_PLAYER) != 0 ? successor.player() : readPlayer(in);
        Guard guard = null;
        if (successor != null && (flags & SAME_GUARD) != 0) {
            guard = successor.guard();
        } else if ((flags & GUARDED) != 0) {
            guard = Guard.read(in);
        }
        return new Header(
                new Stamp(micros, origin, sequence),
                room,
                player,
                number,
                (flags & SEATED) != 0,
                (flags & CAPPED) != 0,
                guard);
    }

    private static void skipPlayerAndGuard(ByteReader in, int flags) {
        // A bad name must be found while its packet can still be dropped. The usual kind needs no decoding for that.
        if ((flags & SAME_PLAYER) == 0 && !in.skipAscii(PlayerId.MAX_LENGTH)) {
            readPlayer(in);
        }
        if ((flags & (SAME_GUARD | GUARDED)) == GUARDED) {
            Guard.skip(in);
        }
    }

    private static String readRoom(ByteReader in, @Nullable String known) {
        if (known == null) {
            return in.text();
        }
        in.skipBytes();
        return known;
    }

    private static PlayerId readPlayer(ByteReader in) {
        try {
            return new PlayerId(in.text());
        } catch (IllegalArgumentException e) {
            throw new MalformedException("a player's name is empty or too long");
        }
    }
}
