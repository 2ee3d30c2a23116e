package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.DedupState;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.RankedKey;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One key: its final value, its versions since, and who read it. */
final class Cell {
    final RoomTable table;
    final Key key;
    final StampList<Version> versions = new StampList<>();

    /** An entry stands here once for each time that it read the key. */
    final StampList<Entry> readers = new StampList<>();

    @Nullable
    Value finalValue;

    @Nullable
    IndexBucket finalBucket;

    /** Its place in its table's {@link RankIndex}. */
    @Nullable
    RankedKey ranked;

    /** No reader is later. It saves a look at the list, which is seldom in the cache. */
    private long lastReadMicros = Long.MIN_VALUE;

    /** The cut whose pack last listed it, and its number there. */
    long packedCut;

    int packedNumber;

    /** In a player's row of command numbers: the cell that their last command wrote. */
    @Nullable
    Cell lastWritten;
    /** In such a row: the list's revision at which the next two are what its newest version holds. Its pack is seldom in the cache. */
    private long newestRevision = -1;

    private long newestNumber;
    private boolean newestSeated;

    /** The packed version that was last read, so that those who read it again share one decoded value. Game code sets it too, and a runaway
     * may do so after it has lost the room, from what it saw halfway through a change. So it counts only if it is whole, and all of it matches.
     */
    private volatile @Nullable Version lastRead;

    Cell(RoomTable table, Key key) {
        this.table = table;
        this.key = key;
    }

    boolean isDedup() {
        return table.number == Key.COMMAND_NUMBERS;
    }

    Version versionAt(int index) {
        if (!versions.isPacked(index)) {
            return versions.get(index);
        }
        Stamp stamp = versions.stampAt(index);
        int ref = versions.refAt(index);
        Version version = lastRead;
        if (version == null || version.ref != ref || !version.stamp().equals(stamp)) {
            version = table.history.packOf(stamp.cut()).version(ref, stamp, this);
            lastRead = version;
        }
        return version;
    }

    @Nullable
    Version versionBefore(Stamp stamp) {
        int count = versions.countBefore(stamp);
        return count == 0 ? null : versionAt(count - 1);
    }

    /** Whether no other version comes between this one and a stamp. */
    boolean isLastBefore(Version version, Stamp end) {
        return versions.indexAfter(version.stamp()) == versions.countBefore(end);
    }

    /** For a player's row of command numbers. Every command asks, and so this makes no version. */
    DedupState dedupBefore(Stamp stamp) {
        if (newestRevision == versions.revision() && versions.endsBefore(stamp)) {
            return new DedupState(newestNumber, newestSeated);
        }
        int index = versions.countBefore(stamp) - 1;
        return index >= 0 && versions.isPacked(index)
                ? table.history.packOf(versions.cutAt(index)).dedupAfter(versions.refAt(index))
                : DedupState.of(index < 0 ? finalValue : versions.get(index).value);
    }

    /** Adds the version in which a packed command spends its number. */
    void addPackedNumber(Stamp stamp, int ref, long number, boolean seated) {
        boolean isNewest = versions.endsBefore(stamp);
        versions.addPacked(stamp, ref);
        if (isNewest) {
            newestRevision = versions.revision();
            newestNumber = number;
            newestSeated = seated;
        }
    }

    void addReader(Entry reader) {
        readers.add(reader);
        lastReadMicros = Math.max(lastReadMicros, reader.stamp().micros());
    }

    void addPackedReader(Stamp stamp, int ref) {
        readers.addPacked(stamp, ref);
        lastReadMicros = Math.max(lastReadMicros, stamp.micros());
    }

    /** Forgets the versions and readers from before a stamp. */
    void dropBefore(Stamp end) {
        versions.dropBefore(end);
        readers.dropBefore(end);
        lastRead = null;
    }

    /** Whether a version with this stamp could concern anyone. As a rule it is the newest, and does not. */
    boolean mayHaveDependents(Stamp stamp) {
        return (isDedup() && versions.hasAfter(stamp))
                || lastReadMicros >= stamp.micros()
                || table.scanners.hasAfter(stamp)
                || !table.buckets.isEmpty();
    }

    /** The newest known value older than {@code stamp}. Behind a placeholder it is a guess. */
    @Nullable
    Value valueBefore(Stamp stamp) {
        for (int i = versions.countBefore(stamp) - 1; i >= 0; i--) {
            if (!isPlaceholderAt(i)) {
                return versionAt(i).value;
            }
        }
        return finalValue;
    }

    @Nullable
    IndexBucket bucketBefore(Stamp stamp) {
        Version version = versionBefore(stamp);
        return version == null ? finalBucket : version.bucket;
    }

    /**
     * Visits the events that would see a version with this stamp: up to the next version, those that read the key, or
     * scanned its table, a bucket that the version is or was in, or the bucket that it takes the key out of. It leaves out those that are packed.
     */
    void forEachDependent(Stamp stamp, @Nullable IndexBucket was, @Nullable IndexBucket is, Consumer<Entry> action) {
        int next = versions.indexAfter(stamp);
        Stamp limit = next == versions.size() ? null : versions.stampAt(next);
        if (limit != null
                && !versions.isPacked(next)
                && follows(versions.get(next).writer().preconditions)) {
            action.accept(versions.get(next).writer());
        }
        readers.forEachAfter(stamp, limit, action);
        table.scanners.forEachAfter(stamp, limit, action);
        if (!table.buckets.isEmpty()) {
            for (IndexBucket bucket : new IndexBucket[] {was, is, bucketBefore(stamp)}) {
                if (bucket != null) {
                    bucket.scanners.forEachAfter(stamp, limit, action);
                }
            }
        }
    }

    boolean isUnused() {
        return finalValue == null && versions.isEmpty() && readers.isEmpty();
    }

    /** A command that is skipped has written its number all the same. */
    private boolean isPlaceholderAt(int index) {
        return versions.isPacked(index)
                ? !isDedup() && PackedCommands.isSkipped(versions.refAt(index))
                : versions.get(index).placeholder;
    }

    private boolean follows(@Nullable Preconditions preconditions) {
        return preconditions != null && preconditions.follows(this);
    }
}
