package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.BrokenInvariant;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A list in stamp order, cheap where nearly everything happens: at its newest end. An element is an object, or else the ref of a
 * packed command in its cut's {@link PackedCommands}.
 */
final class StampList<T extends Stamped> {
    private static final long[] NO_SLOTS = {};
    private static final Stamped[] NO_ITEMS = {};
    private static final int UNPACKED = -1;

    // An element's slot: its time, its sequence number, and its mirror beside its ref.
    private static final int SEQUENCE = 1;
    private static final int MIRROR_AND_REF = 2;
    private static final int WIDTH = 3;

    /** A search needs only these. Each visit to an object would miss the processor's cache. */
    private long[] slots = NO_SLOTS;

    /** Null where an element is packed, and past the end. */
    private @Nullable Stamped[] items = NO_ITEMS;

    private int size;
    private long revision;

    /** No element is later. Most searches end here, without a look at either array. */
    private long lastMicros = Long.MIN_VALUE;

    /** Rises whenever an element comes, goes or is unpacked, but not when the oldest are dropped. */
    long revision() {
        return revision;
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Throws for an element that is packed. */
    @SuppressWarnings("unchecked") // Only add and unpack put items in.
    T get(int index) {
        return (T) requireNonNull(items[index]);
    }

    boolean isPacked(int index) {
        return refAt(index) != UNPACKED;
    }

    int refAt(int index) {
        return (int) slots[WIDTH * index + MIRROR_AND_REF];
    }

    long cutAt(int index) {
        return Cuts.reachedAt(slots[WIDTH * index]) + 1;
    }

    Stamp stampAt(int index) {
        return isPacked(index)
                ? new Stamp(slots[WIDTH * index], mirrorAt(index), slots[WIDTH * index + SEQUENCE])
                : get(index).stamp();
    }

    /** How many elements are older than {@code stamp}, which is also the index of the first that is not. */
    int countBefore(Stamp stamp) {
        return search(stamp, 0);
    }

    /** The index of the first element newer than {@code stamp}. */
    int indexAfter(Stamp stamp) {
        return search(stamp, 1);
    }

    /** True only if every element is older than this. */
    boolean endsBefore(Stamp stamp) {
        return lastMicros < stamp.micros();
    }

    boolean hasAfter(Stamp stamp) {
        return size > 0 && lastMicros >= stamp.micros() && compare(size - 1, stamp) > 0;
    }

    @Nullable
    T at(Stamp stamp) {
        int index = countBefore(stamp);
        return index < size && compare(index, stamp) == 0 ? get(index) : null;
    }

    /** Visits the objects newer than {@code from}, up to and including {@code to} if there is one. */
    void forEachAfter(Stamp from, @Nullable Stamp to, Consumer<T> action) {
        for (int i = indexAfter(from); i < size && (to == null || compare(i, to) <= 0); i++) {
            if (!isPacked(i)) {
                action.accept(get(i));
            }
        }
    }

    void add(T item) {
        int index = insert(item.stamp(), UNPACKED);
        items[index] = item;
    }

    void addPacked(Stamp stamp, int ref) {
        insert(stamp, ref);
    }

    /** Puts an object in the place of one packed element with its stamp. */
    void unpack(T item) {
        int index = countBefore(item.stamp());
        while (!isPacked(index)) {
            index++;
        }
        BrokenInvariant.unless(compare(index, item.stamp()) == 0, "a packed command stands where it read and wrote");
        setRef(index, item.stamp(), UNPACKED);
        revision++;
        items[index] = item;
    }

    /** Removes one object with this one's stamp. */
    void remove(T item) {
        int index = countBefore(item.stamp());
        BrokenInvariant.unless(index < size && items[index] == item, "a stamp names one event");
        shift(index + 1, index);
        items[--size] = null;
        revision++;
    }

    void dropBefore(Stamp stamp) {
        int count = countBefore(stamp);
        if (count == 0) {
            return;
        }
        shift(count, 0);
        Arrays.fill(items, size - count, size, null);
        // A key that was once busy should not keep its arrays for good. One that still is would only grow them again.
        boolean shrinks = size == count || size <= items.length / 8;
        size -= count;
        if (shrinks) {
            resize(2 * size);
        }
    }

    private int insert(Stamp stamp, int ref) {
        int index = countBefore(stamp);
        if (WIDTH * size == slots.length) {
            resize(2 * size + 2);
        }
        if (index < size) {
            shift(index, index + 1);
            items[index] = null;
        }
        slots[WIDTH * index] = stamp.micros();
        slots[WIDTH * index + SEQUENCE] = stamp.sequence();
        setRef(index, stamp, ref);
        lastMicros = Math.max(lastMicros, stamp.micros());
        size++;
        revision++;
        return index;
    }

    /** The index of the first element whose comparison with {@code stamp} gives {@code least} or more. */
    private int search(Stamp stamp, int least) {
        if (size == 0 || endsBefore(stamp)) {
            return size;
        }
        // Back from the end in growing steps, since the answer is seldom far from it.
        int high = size;
        int low = size - 1;
        for (int step = 2; low >= 0 && compare(low, stamp) >= least; step *= 2) {
            high = low;
            low -= step;
        }
        low = Math.max(0, low + 1);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(middle, stamp) < least) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int compare(int index, Stamp stamp) {
        long micros = slots[WIDTH * index];
        if (micros != stamp.micros()) {
            return Long.compare(micros, stamp.micros());
        }
        return isPacked(index)
                ? -stamp.compareTo(micros, mirrorAt(index), slots[WIDTH * index + SEQUENCE], 0)
                : get(index).stamp().compareTo(stamp);
    }

    private int mirrorAt(int index) {
        return (int) (slots[WIDTH * index + MIRROR_AND_REF] >> Integer.SIZE);
    }

    private void setRef(int index, Stamp stamp, int ref) {
        slots[WIDTH * index + MIRROR_AND_REF] = (long) stamp.mirror() << Integer.SIZE | Integer.toUnsignedLong(ref);
    }

    private void shift(int from, int to) {
        if (from < size) {
            System.arraycopy(slots, WIDTH * from, slots, WIDTH * to, WIDTH * (size - from));
            System.arraycopy(items, from, items, to, size - from);
        }
    }

    private void resize(int capacity) {
        slots = capacity == 0 ? NO_SLOTS : Arrays.copyOf(slots, WIDTH * capacity);
        items = capacity == 0 ? NO_ITEMS : Arrays.copyOf(items, capacity);
    }
}
