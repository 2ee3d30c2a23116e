package dev.mirrorwarp.core.timeline;

import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.BrokenInvariant;
import java.util.ArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A list in stamp order, cheap where nearly everything happens: at its newest end. */
final class StampList<T extends Stamped> {
    private final ArrayList<T> items = new ArrayList<>();

    int size() {
        return items.size();
    }

    boolean isEmpty() {
        return items.isEmpty();
    }

    T get(int index) {
        return items.get(index);
    }

    /** How many items are older than {@code stamp}, which is also the index of the first that is not. */
    int countBefore(Stamp stamp) {
        int high = items.size();
        if (high == 0 || items.get(high - 1).stamp().isBefore(stamp)) {
            return high;
        }
        int low = 0;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (items.get(middle).stamp().isBefore(stamp)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The index of the first item newer than {@code stamp}. */
    int indexAfter(Stamp stamp) {
        int index = countBefore(stamp);
        while (index < items.size() && items.get(index).stamp().equals(stamp)) {
            index++;
        }
        return index;
    }

    @Nullable
    T at(Stamp stamp) {
        int index = countBefore(stamp);
        return index < items.size() && items.get(index).stamp().equals(stamp) ? items.get(index) : null;
    }

    /** Visits the items newer than {@code from}, up to and including {@code to} if there is one. */
    void forEachAfter(Stamp from, @Nullable Stamp to, Consumer<T> action) {
        int end = to == null ? items.size() : indexAfter(to);
        for (int i = indexAfter(from); i < end; i++) {
            action.accept(items.get(i));
        }
    }

    void add(T item) {
        items.add(countBefore(item.stamp()), item);
    }

    /** Removes one item with this one's stamp. */
    void remove(T item) {
        int index = countBefore(item.stamp());
        BrokenInvariant.unless(items.remove(index) == item, "a stamp names one event");
    }

    void dropBefore(Stamp stamp) {
        items.subList(0, countBefore(stamp)).clear();
        if (items.isEmpty()) {
            // A key that was once busy should not keep its arrays for good.
            items.trimToSize();
        }
    }
}
