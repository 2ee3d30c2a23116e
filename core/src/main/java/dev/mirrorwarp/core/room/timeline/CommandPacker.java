package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.wire.Bytes;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns plain commands into bytes as soon as they have run or been skipped, and back into entries if anything concerns them.
 *
 * <p>An entry with its versions and reads is some twenty objects. Kept until their cut is final, they would make the garbage collector a busy
 * mirror's main work, and every lookup a miss of the processor's cache. But nearly every command applies, touches a few small rows, and is never
 * looked at again. Such a one goes into its cut's {@link PackedCommands}, and its cells list only its ref there. Its values can be read where they
 * lie. For all else it is unpacked first, and then stays an entry like any other, so rollback has no second case.
 */
final class CommandPacker {
    /** What a row takes in a pack, beside its value and its bucket. */
    private static final int ROW_BYTES = 8;

    private final Timeline.Host host;
    private final VersionStore store;
    private final EntryLog history;
    private final LongPredicate isRecorded;

    CommandPacker(Timeline.Host host, VersionStore store, EntryLog history, LongPredicate isRecorded) {
        this.host = host;
        this.store = store;
        this.history = history;
        this.isRecorded = isRecorded;
    }

    /** Whether an entry that has just been placed, and has run or been skipped, can be packed. */
    boolean takes(Entry entry) {
        RuleResult result = entry.result;
        return entry.event != null
                && entry.barred == null
                && entry.queued == Entry.Queued.NO
                && requireNonNull(entry.preconditions).isPlain()
                && entry.scans.isEmpty()
                && (result == null
                        || (result.cause() == null && result.effects().isEmpty()))
                && host.scheme().isMinimal()
                && writesOnlyPlainRows(entry)
                && isSmall(entry)
                && !isRecorded.test(entry.stamp().cut());
    }

    /** Packs an entry that has no versions yet, and is not listed with what its rule read. */
    void pack(Entry entry, Cell[] written) {
        int ref = history.pack(entry).add(entry, written);
        Preconditions preconditions = requireNonNull(entry.preconditions);
        preconditions
                .dedupCell()
                .addPackedNumber(
                        entry.stamp(), ref, requireNonNull(entry.header).number(), preconditions.wasSeated());
        for (Cell cell : written) {
            cell.versions.addPacked(entry.stamp(), ref);
        }
        if (preconditions.guarded != null) {
            preconditions.guarded.readers.remove(entry);
            preconditions.guarded.addPackedReader(entry.stamp(), ref);
        }
        for (int i = 0; i < entry.reads.size(); i++) {
            entry.reads.get(i).cell().addPackedReader(entry.stamp(), ref);
        }
    }

    /** The entry that wrote a version, which is unpacked if need be. */
    Entry writerOf(Version version) {
        Entry entry = version.isPacked() ? history.find(version.stamp()) : version.writer();
        return entry != null ? entry : unpack(version.stamp().cut(), version.ref);
    }

    /** Unpacks those that {@link Cell#forEachDependent} would visit. */
    void unpackDependents(Cell cell, Stamp stamp) {
        StampList<Version> versions = cell.versions;
        int next = versions.indexAfter(stamp);
        if (next < versions.size() && cell.isDedup() && versions.isPacked(next)) {
            unpack(versions.cutAt(next), versions.refAt(next));
        }
        StampList<Entry> readers = cell.readers;
        int end = next < versions.size() ? readers.indexAfter(versions.stampAt(next)) : readers.size();
        for (int i = readers.indexAfter(stamp); i < end; i++) {
            if (readers.isPacked(i)) {
                unpack(readers.cutAt(i), readers.refAt(i));
            }
        }
    }

    /** Unpacks the commands with such stamps, in the cuts of a range that are not settled. It reads all that is packed there. */
    void unpackWhere(long firstCut, long lastCut, Predicate<Stamp> condition) {
        for (PackedCommands pack : history.unsettledPacks(firstCut, lastCut)) {
            pack.forEach((entry, ref) -> {
                if (condition.test(entry.stamp())) {
                    restore(entry, pack, ref);
                }
            });
        }
    }

    private Entry unpack(long cut, int ref) {
        PackedCommands pack = history.packOf(cut);
        return restore(pack.read(ref), pack, ref);
    }

    /** It changes no value, and moves no element of any list. */
    private Entry restore(Entry entry, PackedCommands pack, int ref) {
        pack.remove(ref);
        history.unpack(entry);
        Preconditions preconditions = requireNonNull(entry.preconditions);
        entry.versions = new Version[1 + entry.writeCount()];
        entry.versions[0] = new Version(entry, preconditions.dedupCell());
        entry.versions[0].value = preconditions.dedupAfter();
        for (int i = 0; i < entry.writeCount(); i++) {
            Version version = new Version(entry, store.cell(entry.keyOfWrite(i)));
            Bytes bucket = entry.bucketOfWrite(i);
            version.placeholder = entry.result == null;
            version.value =
                    entry.result == null ? null : entry.result.writes().get(i).value();
            version.bucket = bucket == null ? null : version.cell.table.bucket(bucket);
            entry.versions[1 + i] = version;
        }
        for (Version version : entry.versions) {
            version.cell.versions.unpack(version);
        }
        entry.reads.forEach(read -> read.cell().readers.unpack(entry));
        preconditions.forEachCellRead(cell -> cell.readers.unpack(entry));
        return entry;
    }

    /** The engine's first tables, with its timers and seats, have bookkeeping of their own for each version. */
    private static boolean writesOnlyPlainRows(Entry entry) {
        for (int i = 0; i < entry.writeCount(); i++) {
            if (entry.keyOfWrite(i).table() < Key.FIRST_GAME_TABLE) {
                return false;
            }
        }
        return true;
    }

    private static boolean isSmall(Entry entry) {
        long bytes = requireNonNull(entry.event).payload().length();
        for (int i = 0; i < entry.writeCount(); i++) {
            Bytes bucket = entry.bucketOfWrite(i);
            bytes += bytesOf(
                            entry.result == null
                                    ? null
                                    : entry.result.writes().get(i).value())
                    + (bucket == null ? 0 : bucket.length());
        }
        for (int i = 0; i < entry.reads.size(); i++) {
            bytes += bytesOf(entry.reads.get(i).seen());
        }
        return bytes <= PackedCommands.MAX_BYTES;
    }

    private static int bytesOf(@Nullable Value value) {
        return ROW_BYTES + (value == null ? 0 : value.bytes().length());
    }
}
