package dev.mirrorwarp.core.link;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This mirror's own stream. Every event stays until its cut is final, since any peer may yet ask for it. Each is encoded
 * once, for all peers and all its repairs.
 */
public final class Outbox {
    private static final int PAGE_EVENTS = 256;

    /** Consecutive events in a few arrays. An object for each would keep the garbage collector copying them. */
    private static final class Page {
        /** Where it starts among the pages' bytes. Only differences mean anything. */
        final long offset;

        final ByteWriter frames;
        final int[] ends = new int[PAGE_EVENTS];
        final long[] micros = new long[PAGE_EVENTS];

        /** Whether a later event might supersede it; and the sequence number of the one that has, or 0. */
        final boolean[] overwrites = new boolean[PAGE_EVENTS];

        final long[] successors = new long[PAGE_EVENTS];

        Page(long offset, int bytes) {
            this.offset = offset;
            frames = new ByteWriter(bytes);
        }

        long end() {
            return offset + frames.length();
        }

        int start(int slot) {
            return slot == 0 ? 0 : ends[slot - 1];
        }
    }

    private record Target(String room, List<Key> keys) {}

    /** The first page holds the event after the last that was dropped. */
    private final List<Page> pages = new ArrayList<>();

    private int mirror;
    private long dropped;
    private long last;

    /** The latest overwrite of each set of keys, within the cut of the last event. */
    private Map<Target, Placeholder> overwrites = new HashMap<>();

    private long overwritesCut;

    Outbox() {}

    /**
     * Adds the next event.
     *
     * @param overwritten where it writes; null unless it is an overwrite
     */
    public void append(Event event, @Nullable List<Address> overwritten) {
        Stamp stamp = event.stamp();
        BrokenInvariant.unless(stamp.sequence() == last + 1, "a stream is numbered without gaps");
        mirror = stamp.mirror();
        int slot = slotOf(++last);
        if (slot == 0) {
            turnPage();
        }
        Page page = pageOf(last);
        Placeholder own = overwritten == null ? null : new Placeholder(event.header(), overwritten);
        // A successor carries its predecessor's keys, and a rule can write any number. Past a datagram, that is no
        // saving.
        page.overwrites[slot] = own != null && own.encodedWrites().length() <= Frames.MAX_BYTES;
        Placeholder predecessor =
                page.overwrites[slot] ? replace(requireNonNull(own), requireNonNull(overwritten)) : null;
        if (predecessor != null) {
            long superseded = predecessor.stamp().sequence();
            pageOf(superseded).successors[slotOf(superseded)] = last;
        }
        page.ends[slot] = new EventFrame(event, predecessor).write(page.frames).length();
        page.micros[slot] = stamp.micros();
    }

    public void dropThrough(long cut) {
        long end = lastThrough(cut);
        pages.subList(0, (int) (end / PAGE_EVENTS - dropped / PAGE_EVENTS)).clear();
        dropped = end;
    }

    public int size() {
        return (int) (last - dropped);
    }

    public long bytes() {
        return bytesFrom(first());
    }

    /** Of the frames from this one on. */
    long bytesFrom(long sequence) {
        return sequence > last
                ? 0
                : pageOf(last).end()
                        - pageOf(sequence).offset
                        - pageOf(sequence).start(slotOf(sequence));
    }

    /** The number of the last event in a cut or before it. The cut is no earlier than the last final one. */
    long lastThrough(long cut) {
        long sequence = dropped;
        for (int step : new int[] {PAGE_EVENTS, 1}) {
            while (sequence + step <= last && micros(sequence + step) < Cuts.micros(cut)) {
                sequence += step;
            }
        }
        return sequence;
    }

    long first() {
        return dropped + 1;
    }

    long last() {
        return last;
    }

    long micros(long sequence) {
        return pageOf(sequence).micros[slotOf(sequence)];
    }

    /** Of an event's frame. */
    int length(long sequence) {
        Page page = pageOf(sequence);
        return page.ends[slotOf(sequence)] - page.start(slotOf(sequence));
    }

    /** Where a run of whole frames ends that begins with this one and fits a length. It may be empty. */
    long lastFitting(long first, int length) {
        long sequence = first;
        Page page = pageOf(first);
        for (int left = length; sequence <= last; sequence++) {
            int slot = slotOf(sequence);
            page = slot == 0 ? pageOf(sequence) : page;
            int next = page.ends[slot] - page.start(slot);
            if (next > Math.min(left, Frames.MAX_BYTES)) {
                break;
            }
            left -= next;
        }
        return sequence - 1;
    }

    /** Appends an event's frame. */
    ByteWriter copy(long sequence, ByteWriter out) {
        Page page = pageOf(sequence);
        return out.raw(page.frames, page.start(slotOf(sequence)), page.ends[slotOf(sequence)]);
    }

    /** Appends the frames of a run of events. */
    void copy(Range run, ByteWriter out) {
        for (long first = run.first(); first <= run.last(); ) {
            long end = Math.min(run.last(), first + PAGE_EVENTS - 1 - slotOf(first));
            Page page = pageOf(first);
            out.raw(page.frames, page.start(slotOf(first)), page.ends[slotOf(end)]);
            first = end + 1;
        }
    }

    /** An event's frame, or its parts if it is too large. */
    List<Bytes> frames(long sequence) {
        return Frames.split(sequence, frame(sequence));
    }

    /** A superseded event's placeholder, or the event itself if that fits no datagram. */
    List<Bytes> shortestFrames(long sequence) {
        Bytes hollow = Frames.encode(new Frame.Hollow(placeholder(sequence)));
        return hollow.length() <= Frames.MAX_BYTES ? List.of(hollow) : frames(sequence);
    }

    /** Whether a later event might supersede this one. */
    boolean isOverwrite(long sequence) {
        return pageOf(sequence).overwrites[slotOf(sequence)];
    }

    boolean isSuperseded(long sequence) {
        return successorOf(sequence) != 0;
    }

    /** A superseded event's placeholder, which its successor carries. */
    Placeholder placeholder(long sequence) {
        EventFrame successor = EventFrame.read(frame(successorOf(sequence)).reader(), mirror, null);
        return requireNonNull(successor.predecessor());
    }

    private void turnPage() {
        if (pages.isEmpty()) {
            pages.add(new Page(0, 0));
            return;
        }
        // A page is seldom much longer than the one before.
        Page before = pages.get(pages.size() - 1);
        int bytes = before.frames.length();
        pages.add(new Page(before.end(), bytes + bytes / 32));
    }

    /** Notes an overwrite, and returns the one that it supersedes. */
    private @Nullable Placeholder replace(Placeholder overwrite, List<Address> writes) {
        if (overwrite.stamp().cut() != overwritesCut) {
            // A cut reads every key, so nothing is superseded across one.
            overwrites = new HashMap<>(2 * overwrites.size());
            overwritesCut = overwrite.stamp().cut();
        }

        List<Key> keys = writes.size() == 1
                ? List.of(writes.get(0).key())
                : writes.stream().map(Address::key).toList();
        return overwrites.put(new Target(overwrite.header().room(), keys), overwrite);
    }

    private Bytes frame(long sequence) {
        return copy(sequence, new ByteWriter(length(sequence))).toBytes();
    }

    private long successorOf(long sequence) {
        return pageOf(sequence).successors[slotOf(sequence)];
    }

    private Page pageOf(long sequence) {
        return pages.get((int) ((sequence - 1) / PAGE_EVENTS - dropped / PAGE_EVENTS));
    }

    private static int slotOf(long sequence) {
        return (int) (sequence - 1) & (PAGE_EVENTS - 1);
    }
}
