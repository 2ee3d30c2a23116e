package dev.mirrorwarp.core.timeline;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One key: its final value, its versions since, and who read it. */
final class Cell {
    final Shelf shelf;
    final Key key;
    final StampList<Version> versions = new StampList<>();

    /** An entry stands here once for each time that it read the key. */
    final StampList<Entry> readers = new StampList<>();

    @Nullable
    Value finalValue;

    Cell(Shelf shelf, Key key) {
        this.shelf = shelf;
        this.key = key;
    }

    @Nullable
    Version versionBefore(Stamp stamp) {
        int count = versions.countBefore(stamp);
        return count == 0 ? null : versions.get(count - 1);
    }

    /** The newest known value older than {@code stamp}. Behind a placeholder it is a guess. */
    @Nullable
    Value valueBefore(Stamp stamp) {
        for (int i = versions.countBefore(stamp) - 1; i >= 0; i--) {
            Version version = versions.get(i);
            if (!version.placeholder) {
                return version.value;
            }
        }
        return finalValue;
    }

    /** Visits the events that would see a version with this stamp: readers and scanners up to the next version. */
    void forEachDependent(Stamp stamp, Consumer<Entry> action) {
        int next = versions.indexAfter(stamp);
        Stamp limit = next < versions.size() ? versions.get(next).stamp() : null;
        readers.forEachAfter(stamp, limit, action);
        shelf.scanners.forEachAfter(stamp, limit, action);
    }

    boolean isUnused() {
        return finalValue == null && versions.isEmpty() && readers.isEmpty();
    }
}
