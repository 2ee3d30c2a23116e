package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a mirror looks up about rooms without waking them: each room's summary, which rooms have timers in which cut, the names
 * of all and of the quarantined ones, and which numbered rooms exist. It lags a little behind the last final cut, but only for rooms that are awake.
 */
public final class RoomIndex {
    /** A room that has to start loading for one cut, to be awake for the same or a later one. */
    public record Wake(long loadCut, String room, long dueCut) {
        private static Wake of(String room, RoomSummary summary) {
            return new Wake(summary.loadCut(), room, summary.wakeCut());
        }
    }

    private static final Disk.Space SPACE = Disk.Space.ROOM_INDEX;

    // The first byte of each kind of key.
    private static final int SUMMARY = 1;
    private static final int WAKE = 2;
    private static final int QUARANTINED = 3;
    private static final int NUMBERED = 4;
    private static final int NAMED = 5;

    private final Disk disk;
    private long roomCount;
    private long quarantinedCount;

    RoomIndex(Disk disk) {
        this.disk = disk;
    }

    /** How many rooms exist at the last final cut. */
    public long roomCount() {
        return roomCount;
    }

    public long quarantinedCount() {
        return quarantinedCount;
    }

    /** Any thread may ask. */
    public RoomSummary summary(String room) {
        Bytes stored = disk.get(SPACE, key(SUMMARY).text(room).toBytes());
        return stored == null ? RoomSummary.EMPTY : RoomSummary.read(stored.reader());
    }

    /** The rooms to wake for the cuts in a range, in order, from the start of the range or after an earlier answer. */
    public List<Wake> wakes(long fromCut, @Nullable Wake after, long throughCut, int limit) {
        Bytes from = after == null ? numberKey(WAKE, fromCut) : DiskKeys.after(keyOf(after));
        return read(
                from,
                numberKey(WAKE, throughCut + 1),
                limit,
                in -> new Wake(DiskKeys.readSortable(in), in.text(), in.unsigned()));
    }

    public List<String> quarantined(int limit) {
        return names(true, Bytes.EMPTY, Bytes.EMPTY, limit).stream()
                .map(RoomLister::textOf)
                .toList();
    }

    /** Names in UTF-8 that have a prefix, in order, from one on. Any thread may ask. */
    List<Bytes> names(boolean onlyQuarantined, Bytes prefix, Bytes from, int limit) {
        int kind = onlyQuarantined ? QUARANTINED : NAMED;
        return disk.read(SPACE, nameKey(kind, from), DiskKeys.endOf(nameKey(kind, prefix)), limit).stream()
                .map(item -> item.key().slice(1, item.key().length()))
                .toList();
    }

    /** The numbers of the numbered rooms that exist and are not quarantined, from one on. */
    public List<Long> openNumbers(long from, int limit) {
        return read(numberKey(NUMBERED, from), key(NUMBERED + 1).toBytes(), limit, DiskKeys::readSortable);
    }

    /**
     * A number that no room has here, that {@code isTaken} has nothing against, and that follows one in use. It takes a few reads
     * however many rooms there are, so it may pass over a gap that a closed room has left.
     */
    public long unusedNumber(LongPredicate isTaken) {
        LongPredicate isUsed =
                isTaken.or(number -> summary(RoomLifecycle.numbered(number)).exists());
        long used = 0;
        long unused = 1;
        while (isUsed.test(unused)) {
            used = unused;
            unused += Math.max(1, unused / 16);
        }
        while (unused - used > 1) {
            long middle = (used + unused) / 2;
            if (isUsed.test(middle)) {
                used = middle;
            } else {
                unused = middle;
            }
        }
        return unused;
    }

    /** Starts over, for another world. */
    Disk.Write clear() {
        roomCount = 0;
        quarantinedCount = 0;

        return new Disk.Clear(SPACE);
    }

    /** Counts a change as soon as it is final. */
    void count(Cut.RoomChange change) {
        roomCount += Boolean.compare(change.after().exists(), change.before().exists());
        quarantinedCount +=
                Boolean.compare(change.after().quarantined(), change.before().quarantined());
    }

    /** Adds the writes that go with a change of a room's rows. */
    void write(Cut.RoomChange change, List<Disk.Write> batch) {
        String room = change.room();
        RoomSummary before = change.before();
        RoomSummary after = change.after();
        Bytes summaryKey = key(SUMMARY).text(room).toBytes();
        batch.add(
                after.equals(RoomSummary.EMPTY)
                        ? new Disk.Delete(SPACE, summaryKey)
                        : new Disk.Put(
                                SPACE, summaryKey, after.write(new ByteWriter()).toBytes()));

        if (!Wake.of(room, before).equals(Wake.of(room, after))) {
            if (before.wakeCut() != RoomSummary.NEVER) {
                batch.add(mark(keyOf(Wake.of(room, before)), false));
            }
            if (after.wakeCut() != RoomSummary.NEVER) {
                batch.add(mark(keyOf(Wake.of(room, after)), true));
            }
        }
        if (before.quarantined() != after.quarantined()) {
            batch.add(mark(nameKey(QUARANTINED, RoomLister.utf8(room)), after.quarantined()));
        }
        if (isListed(before) != isListed(after)) {
            batch.add(mark(nameKey(NAMED, RoomLister.utf8(room)), isListed(after)));
        }
        long number = RoomLifecycle.numberOf(room);
        if (number > 0 && isOpen(before) != isOpen(after)) {
            batch.add(mark(numberKey(NUMBERED, number), isOpen(after)));
        }
    }

    private static boolean isListed(RoomSummary room) {
        return room.exists() || room.quarantined();
    }

    private static boolean isOpen(RoomSummary room) {
        return room.exists() && !room.quarantined();
    }

    private <T> List<T> read(Bytes from, Bytes before, int limit, Function<ByteReader, T> rest) {
        return disk.read(SPACE, from, before, limit).stream()
                .map(item -> rest.apply(item.key().slice(1, item.key().length()).reader()))
                .toList();
    }

    private static Disk.Write mark(Bytes key, boolean present) {
        return present ? new Disk.Put(SPACE, key, Bytes.EMPTY) : new Disk.Delete(SPACE, key);
    }

    private static Bytes keyOf(Wake wake) {
        return DiskKeys.sortable(wake.loadCut, key(WAKE))
                .text(wake.room)
                .unsigned(wake.dueCut)
                .toBytes();
    }

    /** Without a length in front, so that names with one prefix are one range. */
    private static Bytes nameKey(int kind, Bytes name) {
        return key(kind).raw(name).toBytes();
    }

    private static Bytes numberKey(int kind, long number) {
        return DiskKeys.sortable(number, key(kind)).toBytes();
    }

    private static ByteWriter key(int kind) {
        return new ByteWriter().u8(kind);
    }
}
