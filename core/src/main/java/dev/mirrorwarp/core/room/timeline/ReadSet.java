package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.RankedKey;
import dev.mirrorwarp.core.rules.Ranks;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.SmallKeyMap;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state as one run of a rule sees it, noting all that the rule reads: absent keys and scans too. It changes nothing in
 * the room until {@link #register}.
 */
final class ReadSet implements RowSource {
    /** {@code cell} is null if the key had none. */
    private record Read(
            Key key, @Nullable Cell cell, @Nullable Value seen) {}

    private record Range(int table, @Nullable Bytes bucket) {}

    private final Entry entry;
    private final VersionStore store;
    private final VersionLookup lookup;
    private final SmallKeyMap<Read> reads = new SmallKeyMap<>(Read::key);

    /** Made when first needed: few rules scan. */
    private Map<Range, List<Row>> scans = Map.of();

    private Map<Integer, RankReads> rankings = Map.of();

    ReadSet(Entry entry, VersionStore store, VersionLookup lookup) {
        this.entry = entry;
        this.store = store;
        this.lookup = lookup;
    }

    /** A row that an entry would now read differently. Null if it would read the same again, and so do the same. */
    static @Nullable Key firstChange(Entry entry, VersionLookup lookup) {
        for (Entry.Read read : entry.reads) {
            if (!Objects.equals(read.seen(), lookup.valueBefore(read.cell(), entry.stamp()))) {
                return read.cell().key;
            }
        }
        for (Entry.Scan scan : entry.scans) {
            Key changed = scan.change().apply(lookup);
            if (changed != null) {
                return changed;
            }
        }
        return null;
    }

    private static @Nullable Key firstDifference(List<Row> seen, List<Row> now) {
        List<Row> longer = now.size() > seen.size() ? now : seen;
        int shared = Math.min(seen.size(), now.size());
        int index = 0;
        while (index < shared && seen.get(index).equals(now.get(index))) {
            index++;
        }
        return index < longer.size() ? longer.get(index).key() : null;
    }

    @Override
    public @Nullable Value read(Key key) {
        Read read = reads.get(key);
        if (read == null) {
            Cell cell = store.existingCell(key);
            read = new Read(key, cell, cell == null ? null : lookup.valueBefore(cell, entry.stamp()));
            reads.put(read);
        }
        return read.seen;
    }

    @Override
    public List<Row> scan(int table, @Nullable Bytes bucket) {
        scans = scans.isEmpty() ? new LinkedHashMap<>(4) : scans;
        return scans.computeIfAbsent(
                new Range(table, bucket), range -> new UntrackedRead(store, lookup, entry.stamp()).scan(table, bucket));
    }

    @Override
    public Ranks ranks(int table, Comparator<RankedKey> order) {
        rankings = rankings.isEmpty() ? new LinkedHashMap<>(2) : rankings;
        return rankings.computeIfAbsent(
                table, absent -> new RankReads(requireNonNull(store.ranks(table)), entry.stamp()));
    }

    /** Makes these the entry's reads, in place of those of its last run. Its cells do not list it yet, since it may be packed. */
    void register() {
        if (reads.values().isEmpty()
                && scans.isEmpty()
                && rankings.isEmpty()
                && entry.reads.isEmpty()
                && entry.scans.isEmpty()) {
            return;
        }
        for (Entry.Read read : entry.reads) {
            read.cell().readers.remove(entry);
            store.release(read.cell());
        }
        for (Entry.Scan scan : entry.scans) {
            scan.group().scanners.remove(entry);
            store.release(scan.group());
        }

        entry.reads = new ArrayList<>(reads.values().size());
        for (Read read : reads.values()) {
            Cell cell = read.cell == null ? store.cell(read.key) : read.cell;
            entry.reads.add(new Entry.Read(cell, read.seen));
        }
        entry.scans = scans.isEmpty() && rankings.isEmpty() ? List.of() : new ArrayList<>(2);
        Stamp stamp = entry.stamp();
        scans.forEach((range, seen) -> {
            RoomTable table = store.table(range.table);
            CellGroup group = range.bucket == null ? table : table.bucket(range.bucket);
            entry.scans.add(new Entry.Scan(group, later -> firstDifference(seen, later.rowsBefore(group, stamp))));
        });
        rankings.forEach((table, queries) -> {
            queries.end();
            entry.scans.add(new Entry.Scan(
                    store.table(table), later -> queries.stillHold() ? null : new Key(table, Bytes.EMPTY)));
        });
        for (Entry.Scan scan : entry.scans) {
            scan.group().scanners.add(entry);
        }
    }
}
