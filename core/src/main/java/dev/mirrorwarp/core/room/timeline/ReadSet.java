package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.SmallKeyMap;
import dev.mirrorwarp.wire.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The state as one run of a rule sees it, noting all that the rule reads: absent keys and scans too. */
final class ReadSet implements RowSource {
    private final Entry entry;
    private final VersionStore store;
    private final VersionLookup lookup;

    private final SmallKeyMap<Entry.Read> reads = new SmallKeyMap<>(read -> read.cell().key);

    /** Made when first needed: few rules scan. */
    private Map<CellGroup, Entry.Scan> scans = Map.of();

    ReadSet(Entry entry, VersionStore store, VersionLookup lookup) {
        this.entry = entry;
        this.store = store;
        this.lookup = lookup;
    }

    /** Whether an entry would read the same again, and so do the same. */
    static boolean stillHolds(Entry entry, VersionLookup lookup) {
        for (Entry.Read read : entry.reads) {
            if (!Objects.equals(read.seen(), lookup.valueBefore(read.cell(), entry.stamp()))) {
                return false;
            }
        }
        for (Entry.Scan scan : entry.scans) {
            if (!scan.seen().equals(lookup.rowsBefore(scan.group(), entry.stamp()))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public @Nullable Value read(Key key) {
        Entry.Read read = reads.get(key);
        if (read == null) {
            Cell cell = store.cell(entry.room, key);
            read = new Entry.Read(cell, lookup.valueBefore(cell, entry.stamp()));
            reads.put(read);
        }
        return read.seen();
    }

    @Override
    public List<Row> scan(int table, @Nullable Bytes bucket) {
        RoomTable shelf = store.shelf(entry.room, table);
        scans = scans.isEmpty() ? new LinkedHashMap<>(4) : scans;
        return scans.computeIfAbsent(
                        bucket == null ? shelf : shelf.bucket(bucket),
                        group -> new Entry.Scan(group, lookup.rowsBefore(group, entry.stamp())))
                .seen();
    }

    /** Makes these the entry's reads, in place of those of its last run. */
    void register() {
        if (reads.values().isEmpty() && scans.isEmpty() && entry.reads.isEmpty() && entry.scans.isEmpty()) {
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
        entry.reads = List.copyOf(reads.values());
        entry.scans = List.copyOf(scans.values());
        entry.reads.forEach(read -> read.cell().addReader(entry));
        entry.scans.forEach(scan -> scan.group().scanners.add(entry));
    }
}
