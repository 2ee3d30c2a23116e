package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.RankedKey;
import dev.mirrorwarp.core.rules.TableCodec;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the cell of each of a room's keys. A key that is absent has one only while an event that is not yet final has touched it. */
final class VersionStore {
    /** About what the objects around a row take in memory. */
    private static final int CELL_BYTES = 256;

    private static final int MAX_RECENT_PLAYERS = 4_096;

    /** Whether the room is quarantined is asked for every command, so this one is always at hand. */
    final Cell health;

    private final EntryLog history;

    /** By number. */
    private final @Nullable RoomTable[] tables;

    // Removal waits for the sweep, so that no cell vanishes in the middle of an update.
    private final List<Cell> looseCells = new ArrayList<>();
    private final List<IndexBucket> looseBuckets = new ArrayList<>();

    /** The dedup states of those who have lately sent commands, so that a command need not encode its player to find one. */
    private final Map<String, Cell> dedupCells = new HashMap<>();

    private int cellCount;
    private long finalBytes;

    private final List<RankIndex> rankings = new ArrayList<>(0);

    /** The ranked tables are made at once, since game code must find them without changing the room. */
    VersionStore(GameRules rules, KindRules kind, EntryLog history) {
        this.history = history;
        tables = new RoomTable[rules.tableCount()];
        health = new Cell(new RoomTable(Key.HEALTH, null, history), Key.ROOM_HEALTH);
        for (Table<?, ?> declared : kind.kind().tables()) {
            TableCodec<?, ?> table = rules.table(declared);
            Comparator<RankedKey> order = table.order();
            if (order != null) {
                RankIndex ranks = new RankIndex(order);
                rankings.add(ranks);
                tables[table.number()] = new RoomTable(table.number(), ranks, history);
            }
        }
    }

    /** Null unless the room's kind has this table, and it is ranked. */
    @Nullable
    RankIndex ranks(int number) {
        RoomTable table = tables[number];
        return table == null ? null : table.ranks;
    }

    RoomTable table(int number) {
        RoomTable table = tables[number];
        if (table == null) {
            table = new RoomTable(number, null, history);
            tables[number] = table;
        }
        return table;
    }

    Cell cell(Key key) {
        Cell cell = existingCell(key);
        if (cell == null) {
            cell = new Cell(table(key.table()), key);
            cell.table.cells.put(key.bytes(), cell);
            cellCount++;
        }
        return cell;
    }

    /** The same, for a row that a player's command writes. That is usually the one that their last command wrote, which is then found without a search. */
    Cell cellWrittenBy(Cell dedup, Key key) {
        Cell last = dedup.lastWritten;
        // One that is unused may have been swept away.
        if (last == null || !last.key.equals(key) || last.isUnused()) {
            last = cell(key);
            dedup.lastWritten = last;
        }
        return last;
    }

    Cell dedupCell(PlayerId player) {
        Cell cell = dedupCells.get(player.name());
        if (cell == null) {
            if (dedupCells.size() == MAX_RECENT_PLAYERS) {
                dedupCells.clear();
            }
            cell = cell(Key.commandNumberOf(player));
            dedupCells.put(player.name(), cell);
        }
        return cell;
    }

    /** Looks a key up without making room for it. */
    @Nullable
    Cell existingCell(Key key) {
        RoomTable table = tables[key.table()];
        return table != null ? table.cells.get(key.bytes()) : key.table() == Key.HEALTH ? health : null;
    }

    /** Looks a table or one of its buckets up without making room for it. */
    @Nullable
    CellGroup existingGroup(int number, @Nullable Bytes bucket) {
        RoomTable table = tables[number];
        return table == null || bucket == null ? table : table.buckets.get(bucket);
    }

    /** Moves one of a cell's versions between buckets, and returns the one that it is now in. */
    @Nullable
    IndexBucket move(Cell cell, @Nullable IndexBucket from, @Nullable Bytes name) {
        IndexBucket to = name == null ? null : cell.table.bucket(name);
        if (from != to) {
            if (to != null) {
                to.enter(cell);
            }
            if (from != null) {
                from.exit(cell);
                release(from);
            }
        }
        return to;
    }

    void setFinal(Cell cell, @Nullable Value value) {
        finalBytes += Row.bytes(cell.key, value) - Row.bytes(cell.key, cell.finalValue);
        cell.finalValue = value;
    }

    /** Notes that something stopped using a cell. */
    void release(Cell cell) {
        if (cell.isUnused()) {
            looseCells.add(cell);
        }
    }

    void release(CellGroup group) {
        if (group instanceof IndexBucket bucket && bucket.isUnused()) {
            looseBuckets.add(bucket);
        }
    }

    /** Drops what only the history before a stamp needed. */
    void sweep(Stamp end) {
        rankings.forEach(ranks -> ranks.dropBefore(end));
        for (Cell cell : looseCells) {
            if (cell.isUnused() && cell.table.cells.remove(cell.key.bytes(), cell)) {
                cellCount--;
                if (cell.key.table() == Key.COMMAND_NUMBERS && !dedupCells.isEmpty()) {
                    dedupCells.clear();
                }
            }
        }
        for (IndexBucket bucket : looseBuckets) {
            if (bucket.isUnused()) {
                bucket.table().buckets.remove(bucket.name, bucket);
            }
        }
        looseCells.clear();
        looseBuckets.clear();
    }

    int cellCount() {
        return cellCount;
    }

    /** About what all cells and their final values take in memory. */
    long memoryBytes() {
        return finalBytes + (long) CELL_BYTES * cellCount;
    }
}
