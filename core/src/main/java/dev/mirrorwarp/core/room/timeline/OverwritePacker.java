package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Stamp;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes overwrites out of the timeline as soon as all that is left of them is what they wrote.
 *
 * <p>Most events are overwrites, and an entry is some twenty objects. Kept until their cut is final, they would make the
 * garbage collector a busy mirror's main work, and every lookup a miss of the processor's cache. But history is
 * <em>certain</em> long before it is final: up to where every stream is complete and no work remains. A certain overwrite
 * will not run again. So it goes into its cut's {@link PackedOverwrites}, for its receipt, and in case a change of epoch makes history
 * uncertain again. Its versions stay, without a writer, until certain ones of the same cut replace them.
 */
final class OverwritePacker {
    private final VersionStore store;
    private final EntryLog history;
    private final LongPredicate isRecorded;

    /** Placed overwrites that are not yet certain. */
    private final StampQueue uncertain = new StampQueue();

    OverwritePacker(VersionStore store, EntryLog history, LongPredicate isRecorded) {
        this.isRecorded = isRecorded;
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
            if (next.stamp().cut() > history.settledCut()
                    && !isRecorded.test(next.stamp().cut())) {
                pass(next);
            }
        }
    }

    /** Takes a pack's versions out of their cells, and returns its entries, which must all be placed again. */
    List<Entry> unpack(PackedOverwrites pack, long cut) {
        for (Cell cell : pack.cells) {
            cell.packedCut = 0;
            for (int i = cell.versions.size() - 1; i >= 0; i--) {
                Version version = cell.versions.get(i);
                if (version.isPacked() && version.stamp().cut() == cut) {
                    remove(version);
                }
            }
            if (cell.table.ranks != null) {
                cell.table.ranks.place(cell);
            }
        }
        return pack.entries();
    }

    private void pass(Entry entry) {
        Stamp stamp = entry.stamp();
        long cutStartMicros = Cuts.micros(stamp.cut() - 1);
        for (Version version : entry.versions) {
            StampList<Version> versions = version.cell.versions;
            int index = versions.countBefore(stamp) - 1;
            if (index < 0 || versions.microsAt(index) < cutStartMicros) {
                continue;
            }
            Version replaced = versions.get(index);
            if (replaced.isPacked()) {
                version.succeed(replaced);
                versions.removeAt(index);
                store.move(version.cell, replaced.bucket, null);
            } else if (isPackable(replaced.writer(), stamp)) {
                pack(replaced.writer(), stamp);
            }
        }
        if (isPackable(entry, stamp)) {
            pack(entry, stamp);
        }
    }

    private static boolean isPackable(Entry entry, Stamp reached) {
        // A player must hear of numbers that were passed over.
        if (!entry.isOverwrite() || entry.preconditions == null || entry.preconditions.passesOver()) {
            return false;
        }
        if (entry.result != null) {
            return true;
        }
        // The cut would read a placeholder that is not replaced.
        for (Version version : entry.versions) {
            if (version.placeholder && successorOf(version, reached) == null) {
                return false;
            }
        }
        // A payload that is still to come must find its entry.
        return entry.event != null;
    }

    private void pack(Entry entry, Stamp reached) {
        PackedOverwrites pack = history.pack(entry);
        for (Version version : entry.versions) {
            Version successor = successorOf(version, reached);
            if (successor != null) {
                successor.succeed(version);
                remove(version);
            } else if (version.cell.packedCut != reached.cut()) {
                version.cell.packedCut = reached.cut();
                pack.cells.add(version.cell);
            }
            version.loseWriter();
        }
        requireNonNull(entry.preconditions).forEachCellRead(cell -> {
            cell.readers.remove(entry);
            store.release(cell);
        });
    }

    /** The next version of the same key, if it is stamped no later than {@code reached}. */
    private static @Nullable Version successorOf(Version version, Stamp reached) {
        Version next = version.stamp().isBefore(reached) ? version.cell.versionAfter(version.stamp()) : null;
        return next == null || reached.isBefore(next.stamp()) ? null : next;
    }

    private void remove(Version version) {
        version.cell.versions.remove(version);
        store.move(version.cell, version.bucket, null);
    }
}
