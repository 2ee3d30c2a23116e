package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Address;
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

/** This mirror's own stream. Every event stays until its cut is final, since any peer may yet ask for it. */
public final class Outbox {
    /** An event, encoded once for all peers and all its repairs. */
    static final class Item {
        final Stamp stamp;
        final List<Bytes> frames;

        /** Whether a later event might supersede it. */
        final boolean overwrite;

        /** Set once one has. */
        @Nullable
        Placeholder placeholder;

        private Item(Stamp stamp, List<Bytes> frames, boolean overwrite) {
            this.stamp = stamp;
            this.frames = frames;
            this.overwrite = overwrite;
        }

        private long bytes() {
            long bytes = 0;
            for (Bytes frame : frames) {
                bytes += frame.length();
            }
            return bytes;
        }
    }

    private record Target(String room, List<Key> keys) {}

    private final List<Item> items = new ArrayList<>();
    private long dropped;
    private long bytes;

    /** The latest overwrite of each set of keys, within the cut of the last event. */
    private final Map<Target, Placeholder> overwrites = new HashMap<>();

    private long overwritesCut;

    /**
     * Adds the next event.
     *
     * @param overwritten where it writes; null unless it is an overwrite
     */
    public void append(Event event, @Nullable List<Address> overwritten) {
        Stamp stamp = event.stamp();
        BrokenInvariant.unless(stamp.sequence() == last() + 1, "a stream is numbered without gaps");
        if (stamp.cut() != overwritesCut) {
            // A cut reads every key, so nothing is superseded across one.
            overwrites.clear();
            overwritesCut = stamp.cut();
        }
        Placeholder predecessor = null;
        boolean supersedable = false;
        if (overwritten != null && areFew(overwritten)) {
            supersedable = true;
            Target target = new Target(
                    event.header().room(),
                    overwritten.stream().map(Address::key).toList());
            predecessor = overwrites.put(target, new Placeholder(event.header(), overwritten));
        }
        if (predecessor != null) {
            get(predecessor.stamp().sequence()).placeholder = predecessor;
        }
        Item item = new Item(stamp, Frames.encode(new Frame.Whole(event, predecessor)), supersedable);
        items.add(item);
        bytes += item.bytes();
    }

    /** A successor carries its predecessor's keys, and a rule can write any number. Past a datagram, that is no saving. */
    private static boolean areFew(List<Address> writes) {
        ByteWriter out = new ByteWriter();
        return writes.stream().allMatch(address -> address.write(out).length() <= Frames.MAX_BYTES);
    }

    public void dropThrough(long cut) {
        int count = (int) (lastThrough(cut) - dropped);
        List<Item> old = items.subList(0, count);
        old.forEach(item -> bytes -= item.bytes());
        old.clear();
        dropped += count;
    }

    public int size() {
        return items.size();
    }

    public long bytes() {
        return bytes;
    }

    /** The number of the last event in a cut or before it. The cut is no earlier than the last final one. */
    long lastThrough(long cut) {
        return dropped
                + items.stream().takeWhile(item -> item.stamp.cut() <= cut).count();
    }

    long first() {
        return dropped + 1;
    }

    long last() {
        return dropped + items.size();
    }

    Item get(long sequence) {
        return items.get((int) (sequence - first()));
    }
}
