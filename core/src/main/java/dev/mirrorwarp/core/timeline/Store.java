package dev.mirrorwarp.core.timeline;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds every key's cell. A key that is absent has one only while an event that is not yet final has touched it. */
final class Store {
    private final Map<Shelf.Name, Shelf> shelves = new HashMap<>();

    // Removal waits for the sweep, so that no cell vanishes under a rule that is running.
    private final List<Cell> looseCells = new ArrayList<>();
    private final List<Shelf> looseShelves = new ArrayList<>();

    private int cellCount;

    Shelf shelf(String room, int table) {
        return shelves.computeIfAbsent(new Shelf.Name(room, table), Shelf::new);
    }

    Cell cell(String room, Key key) {
        Shelf shelf = shelf(room, key.table());
        Cell cell = shelf.cells.get(key.bytes());
        if (cell == null) {
            cell = new Cell(shelf, key);
            shelf.cells.put(key.bytes(), cell);
            cellCount++;
        }
        return cell;
    }

    /** Looks a table up without making room for it. */
    Map<Bytes, Cell> existingCells(String room, int table) {
        Shelf shelf = shelves.get(new Shelf.Name(room, table));
        return shelf == null ? Map.of() : shelf.cells;
    }

    /** Notes that something stopped using a cell. */
    void release(Cell cell) {
        if (cell.isUnused()) {
            looseCells.add(cell);
        }
    }

    void release(Shelf shelf) {
        if (shelf.isUnused()) {
            looseShelves.add(shelf);
        }
    }

    void sweep() {
        for (Cell cell : looseCells) {
            if (cell.isUnused() && cell.shelf.cells.remove(cell.key.bytes(), cell)) {
                cellCount--;
                release(cell.shelf);
            }
        }
        for (Shelf shelf : looseShelves) {
            if (shelf.isUnused()) {
                shelves.remove(shelf.name, shelf);
            }
        }
        looseCells.clear();
        looseShelves.clear();
    }

    int cellCount() {
        return cellCount;
    }
}
