package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Stamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One cut's entries, by stamp. A home's commands nearly always come in the order of their numbers, so each home has an array for
 * those, and only the rest a hash table. Adding and removing an entry then touches nothing that has left the processor's cache.
 */
final class EntryMap {
    private static final int MAX_LANES = 16;
    private static final Lane[] NO_LANES = {};

    /** Commands of one home, by rising number. One that is removed leaves a gap. */
    private static final class Lane {
        long[] sequences = new long[2];

        @Nullable
        Entry[] entries = new Entry[2];

        int length;

        boolean endsBefore(long sequence) {
            return length == 0 || sequences[length - 1] < sequence;
        }

        void append(Entry entry) {
            if (length == entries.length) {
                sequences = Arrays.copyOf(sequences, 2 * length);
                entries = Arrays.copyOf(entries, 2 * length);
            }
            entry.slot = length;
            sequences[length] = entry.stamp().sequence();
            entries[length++] = entry;
        }

        @Nullable
        Entry find(Stamp stamp) {
            int slot = Arrays.binarySearch(sequences, 0, length, stamp.sequence());
            Entry entry = slot < 0 ? null : entries[slot];
            return entry != null && entry.stamp().equals(stamp) ? entry : null;
        }
    }

    /** By mirror. */
    private @Nullable Lane[] lanes = NO_LANES;

    private final Map<Stamp, Entry> others = new LinkedHashMap<>();
    private int size;

    @Nullable
    Entry find(Stamp stamp) {
        if (!hasLane(stamp)) {
            return others.get(stamp);
        }
        Lane lane = stamp.mirror() < lanes.length ? lanes[stamp.mirror()] : null;
        if (lane == null || lane.endsBefore(stamp.sequence())) {
            return null;
        }
        Entry entry = lane.find(stamp);
        return entry != null ? entry : others.get(stamp);
    }

    /** For an entry whose stamp is not here yet. */
    void add(Entry entry) {
        Stamp stamp = entry.stamp();
        Lane lane = hasLane(stamp) ? laneOf(stamp.mirror()) : null;
        if (lane != null && lane.endsBefore(stamp.sequence())) {
            lane.append(entry);
        } else {
            others.put(stamp, entry);
        }
        size++;
    }

    /** For an entry that is here. */
    void remove(Entry entry) {
        if (entry.slot < 0) {
            others.remove(entry.stamp());
        } else {
            laneOf(entry.stamp().mirror()).entries[entry.slot] = null;
            entry.slot = -1;
        }
        size--;
    }

    int size() {
        return size;
    }

    /** A copy, in no order of any use. */
    List<Entry> values() {
        List<Entry> values = new ArrayList<>(size);
        for (Lane lane : lanes) {
            for (int slot = 0; lane != null && slot < lane.length; slot++) {
                Entry entry = lane.entries[slot];
                if (entry != null) {
                    values.add(entry);
                }
            }
        }
        values.addAll(others.values());
        return values;
    }

    /** Timers have none. Any other stamp is in its lane unless it came out of order, so one past the lane's end is not here. */
    private static boolean hasLane(Stamp stamp) {
        return stamp.branch() == 0 && stamp.mirror() < MAX_LANES;
    }

    private Lane laneOf(int mirror) {
        if (mirror >= lanes.length) {
            lanes = Arrays.copyOf(lanes, mirror + 1);
        }
        Lane lane = lanes[mirror];
        if (lane == null) {
            lane = new Lane();
            lanes[mirror] = lane;
        }
        return lane;
    }
}
