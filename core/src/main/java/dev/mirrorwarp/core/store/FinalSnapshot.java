package dev.mirrorwarp.core.store;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.StateReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The whole world at one final cut: the rows on disk, with the cuts that they may lack laid over them. Reading it wakes no
 * room. Any one thread may read it, and while it is open no later cut is folded into the rows.
 */
public final class FinalSnapshot implements AutoCloseable {
    /**
     * Some rows, in the order of their keys on disk.
     *
     * @param next where the following page starts, or null after the last. A page may be empty even so
     */
    public record Page(List<Cut.Change> rows, @Nullable Bytes next) {}

    private static final int SCAN_PAGE_ROWS = 4_096;

    private final long cut;
    private final Disk disk;
    private final Disk.Space space;
    private final List<UnfoldedCut> unfolded;
    private final GameRules rules;
    private volatile boolean open = true;

    FinalSnapshot(long cut, Disk disk, Disk.Space space, List<UnfoldedCut> unfolded, GameRules rules) {
        this.cut = cut;
        this.disk = disk;
        this.space = space;
        this.unfolded = unfolded;
        this.rules = rules;
    }

    public GameRules rules() {
        return rules;
    }

    public long cut() {
        return cut;
    }

    /** A room's rows. Reading them throws {@link IllegalStateException} once the snapshot is closed. */
    public StateReader state(String room) {
        return new StateReader(rules, rows(room));
    }

    public RowSource rows(String room) {
        return new RowSource() {
            @Override
            public @Nullable Value read(Key key) {
                Bytes place = DiskKeys.ofRow(room, key);
                List<Cut.Change> found = page(place, DiskKeys.after(place), 1).rows;
                return found.isEmpty()
                        ? null
                        : rules.indexed(found.get(0).row()).value();
            }

            @Override
            public List<Row> scan(int table, @Nullable Bytes bucket) {
                List<Row> rows = new ArrayList<>();
                for (Bytes from = Bytes.EMPTY; from != null; ) {
                    Page page = tablePage(room, table, from, SCAN_PAGE_ROWS);
                    page.rows.stream()
                            .map(change -> rules.indexed(change.row()))
                            .filter(row -> row.isIn(table, bucket))
                            .forEach(rows::add);
                    from = page.next;
                }
                return rows;
            }
        };
    }

    /** Its rooms, given those that the mirror has in memory. */
    public RoomLister rooms(Set<String> awake) {
        return new RoomLister(this, new RoomIndex(disk), unfolded, awake);
    }

    /** Up to {@code limit} rows of a room's table, from an earlier page's {@code next} on, or from the start if that is empty. */
    public Page tablePage(String room, int table, Bytes from, int limit) {
        Bytes prefix = DiskKeys.ofTable(room, table);
        Page page = page(new ByteWriter().raw(prefix).raw(from).toBytes(), DiskKeys.endOf(prefix), limit);
        return new Page(page.rows, page.next == null ? null : page.next.slice(prefix.length(), page.next.length()));
    }

    /** As {@link #tablePage}, for the rows of all rooms. */
    public Page worldPage(Bytes from, int limit) {
        return page(from, null, limit);
    }

    @Override
    public void close() {
        open = false;
    }

    boolean isOpen() {
        return open;
    }

    private Page page(Bytes from, @Nullable Bytes before, int limit) {
        List<Disk.Item> stored = disk.read(space, from, before, limit);
        // After the read, since a later cut may be folded in as soon as it is closed.
        if (!open) {
            throw new IllegalStateException(
                    "the state is no longer valid: a reader must be quick, and must not keep it");
        }
        Bytes next = stored.isEmpty() ? null : DiskKeys.after(stored);
        Bytes end = next == null ? before : next;
        NavigableMap<Bytes, Cut.Change> rows = new TreeMap<>();
        stored.forEach(item -> rows.put(item.key(), CutCodec.readRow(item)));
        unfolded.forEach(each -> rows.putAll(
                end == null ? each.byKey().tailMap(from) : each.byKey().subMap(from, end)));
        rows.values().removeIf(change -> change.row().value() == null);
        while (rows.size() > limit) {
            next = requireNonNull(rows.pollLastEntry()).getKey();
        }
        return new Page(List.copyOf(rows.values()), next);
    }
}
