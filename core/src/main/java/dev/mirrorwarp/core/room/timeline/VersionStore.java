package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Finds every key's cell. A key that is absent has one only while an event that is not yet final has touched it. */
final class VersionStore {
    /** By table, and then by room. */
    private final Map<Integer, HashMap<String, RoomTable>> shelves = new HashMap<>();

    // Removal waits for the sweep, so that no cell vanishes under a rule that is running.
    private final List<Cell> looseCells = new ArrayList<>();
    private final List<CellGroup> looseGroups = new ArrayList<>();

    /** Cells are linked newest first. */
    private @Nullable Cell newest;

    private int cellCount;

    RoomTable shelf(String room, int table) {
        RoomTable shelf = existingShelf(room, table);
        if (shelf == null) {
            shelf = new RoomTable(room, table);
            shelves.computeIfAbsent(table, absent -> new HashMap<>()).put(room, shelf);
        }
        return shelf;
    }

    Cell cell(String room, Key key) {
        RoomTable shelf = shelf(room, key.table());
        Cell cell = shelf.cells.get(key.bytes());
        if (cell == null) {
            cell = new Cell(shelf, key);
            shelf.cells.put(key.bytes(), cell);
            cell.next = newest;
            if (newest != null) {
                newest.previous = cell;
            }
            newest = cell;
            cellCount++;
        }
        return cell;
    }

    /** Looks a table up without making room for it. */
    @Nullable
    RoomTable existingShelf(String room, int table) {
        HashMap<String, RoomTable> byRoom = shelves.get(table);
        return byRoom == null ? null : byRoom.get(room);
    }

    /** Moves one of a cell's versions between buckets, and returns the one that it is now in. */
    @Nullable
    IndexBucket move(Cell cell, @Nullable IndexBucket from, @Nullable Bytes name) {
        IndexBucket to = name == null ? null : cell.shelf.bucket(name);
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

    /** Notes that something stopped using a cell. */
    void release(Cell cell) {
        if (cell.isUnused()) {
            looseCells.add(cell);
        }
    }

    void release(CellGroup group) {
        if (group.isUnused()) {
            looseGroups.add(group);
        }
    }

    void sweep() {
        for (Cell cell : looseCells) {
            if (cell.isUnused() && cell.shelf.cells.remove(cell.key.bytes(), cell)) {
                unlink(cell);
                release(cell.shelf);
            }
        }
        for (CellGroup group : looseGroups) {
            RoomTable shelf = group.shelf();
            if (group instanceof IndexBucket bucket && bucket.isUnused()) {
                shelf.buckets.remove(bucket.name, bucket);
            }
            if (shelf.isUnused() && shelf.buckets.isEmpty()) {
                requireNonNull(shelves.get(shelf.table)).remove(shelf.room, shelf);
            }
        }
        looseCells.clear();
        looseGroups.clear();
    }

    /** Walks the final rows while they change. It may miss a row that appears after it began, and no other. */
    Iterator<Cut.Change> finalRows() {
        return new Iterator<>() {
            private @Nullable Cell cursor = newest;

            @Override
            public boolean hasNext() {
                while (cursor != null && cursor.finalValue == null) {
                    cursor = cursor.next;
                }
                return cursor != null;
            }

            @Override
            public Cut.Change next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Cell cell = requireNonNull(cursor);
                cursor = cell.next;
                return new Cut.Change(cell.shelf.room, new Row(cell.key, cell.finalValue));
            }
        };
    }

    private void unlink(Cell cell) {
        if (cell.previous == null) {
            newest = cell.next;
        } else {
            cell.previous.next = cell.next;
        }
        if (cell.next != null) {
            cell.next.previous = cell.previous;
        }
        cell.previous = null;
        cellCount--;
    }

    int cellCount() {
        return cellCount;
    }
}
