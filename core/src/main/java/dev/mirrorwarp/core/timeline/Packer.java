package dev.mirrorwarp.core.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Stamp;

/**
 * Takes overwrites out of the timeline as soon as nothing can read them any more.
 *
 * <p>Most events are overwrites, and an entry is some twenty objects. Kept until their cut is final, they would make the
 * garbage collector a busy mirror's main work, and every lookup a miss of the processor's cache. But history is
 * <em>certain</em> long before it is final: up to where every stream is complete and no work remains. An overwrite that a
 * certain event of the same cut has replaced will have no new reader, and is not in the cut's state. So it goes into its
 * cut's {@link Pack}, for its receipt, and in case a change of epoch makes history uncertain again.
 */
final class Packer {
    private final Store store;
    private final History history;

    /** Placed overwrites that are not yet certain. */
    private final StampQueue uncertain = new StampQueue();

    Packer(Store store, History history) {
        this.store = store;
        this.history = history;
    }

    /** Call when an entry has been given its place. */
    void watch(Entry entry) {
        if (entry.isOverwrite()) {
            uncertain.add(entry);
        }
    }

    /** Call when more of history is certain. */
    void advance() {
        for (Entry next = uncertain.peek(); next != null && history.isCertain(next.stamp()); next = uncertain.peek()) {
            uncertain.remove();
            if (next.isOverwrite() && next.stamp().cut() > history.settledCut()) {
                Version replaced = next.versions[next.versions.length - 1].cell.versionBefore(next.stamp());
                if (replaced != null && isPackable(replaced.writer, next.stamp())) {
                    pack(replaced.writer);
                }
            }
        }
    }

    private static boolean isPackable(Entry entry, Stamp certain) {
        // A payload that is still to come must find its entry, and a player must hear of numbers that were passed over.
        if (entry.stamp().cut() != certain.cut()
                || !entry.isOverwrite()
                || (entry.event == null && entry.result == null)
                || requireNonNull(entry.gate).passesOver()) {
            return false;
        }
        for (Version version : entry.versions) {
            Version next = version.cell.versionAfter(entry.stamp());
            if (next == null || certain.isBefore(next.stamp())) {
                return false;
            }
        }
        return true;
    }

    private void pack(Entry entry) {
        for (Version version : entry.versions) {
            Cell cell = version.cell;
            requireNonNull(cell.versionAfter(entry.stamp())).succeed(version);
            cell.versions.remove(version);
            store.move(cell, version.bucket, null);
        }
        requireNonNull(entry.gate).forEachCellRead(cell -> {
            cell.readers.remove(entry);
            store.release(cell);
        });
        history.pack(entry);
    }
}
