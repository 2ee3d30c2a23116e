package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.BrokenInvariant;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A list in stamp order, cheap where nearly everything happens: at its newest end. */
final class StampList<T extends Stamped> {
    private static final long[] NO_TIMES = {};
    private static final Stamped[] NO_ITEMS = {};

    /** The items' times, so that a search need not visit the items: each visit would miss the processor's cache. */
    private long[] micros = NO_TIMES;

    private @Nullable Stamped[] items = NO_ITEMS;
    private int size;

    /** No item is later. Most searches end here, without a look at either array. */
    private long lastMicros = Long.MIN_VALUE;

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    @SuppressWarnings("unchecked") // Only add puts items in.
    T get(int index) {
        return (T) requireNonNull(items[index]);
    }

    long microsAt(int index) {
        return micros[index];
    }

    /** How many items are older than {@code stamp}, which is also the index of the first that is not. */
    int countBefore(Stamp stamp) {
        return search(stamp, 0);
    }

    /** The index of the first item newer than {@code stamp}. */
    int indexAfter(Stamp stamp) {
        return search(stamp, 1);
    }

    boolean hasAfter(Stamp stamp) {
        return size > 0 && lastMicros >= stamp.micros() && compare(size - 1, stamp) > 0;
    }

    @Nullable
    T at(Stamp stamp) {
        int index = countBefore(stamp);
        return index < size && compare(index, stamp) == 0 ? get(index) : null;
    }

    /** Visits the items newer than {@code from}, up to and including {@code to} if there is one. */
    void forEachAfter(Stamp from, @Nullable Stamp to, Consumer<T> action) {
        for (int i = indexAfter(from); i < size && (to == null || compare(i, to) <= 0); i++) {
            action.accept(get(i));
        }
    }

    void add(T item) {
        int index = countBefore(item.stamp());
        if (size == items.length) {
            keep(0, 2 * size + 2);
        }
        shift(index, index + 1);
        micros[index] = item.stamp().micros();
        items[index] = item;
        lastMicros = Math.max(lastMicros, item.stamp().micros());
        size++;
    }

    /** Removes one item with this one's stamp. */
    void remove(T item) {
        int index = countBefore(item.stamp());
        BrokenInvariant.unless(index < size && items[index] == item, "a stamp names one event");
        removeAt(index);
    }

    void removeAt(int index) {
        shift(index + 1, index);
        items[--size] = null;
    }

    void dropBefore(Stamp stamp) {
        int count = countBefore(stamp);
        // A key that was once busy should not keep its arrays for good.
        if (count == size) {
            micros = NO_TIMES;
            items = NO_ITEMS;
            size = 0;
        } else if (count > 0) {
            keep(count, size);
        }
    }

    /** The index of the first item whose comparison with {@code stamp} gives {@code least} or more. */
    private int search(Stamp stamp, int least) {
        if (size == 0 || lastMicros < stamp.micros() || compare(size - 1, stamp) < least) {
            return size;
        }
        int low = 0;
        int high = size - 1;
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
        long time = micros[index];
        return time != stamp.micros()
                ? Long.compare(time, stamp.micros())
                : get(index).stamp().compareTo(stamp);
    }

    private void shift(int from, int to) {
        if (from < size) {
            System.arraycopy(micros, from, micros, to, size - from);
            System.arraycopy(items, from, items, to, size - from);
        }
    }

    /** Moves the items from an index on to new arrays. The collector tracks each write to an old array, at a price. */
    private void keep(int from, int capacity) {
        micros = Arrays.copyOfRange(micros, from, from + capacity);
        items = Arrays.copyOfRange(items, from, from + capacity);
        size -= from;
    }
}
