package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.rules.AmendedRanks;
import dev.mirrorwarp.core.rules.RankedKey;
import dev.mirrorwarp.core.rules.Ranks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The order of a ranked table, as of any stamp. One tree has each row where its newest version puts it. Nearly every query is from the
 * newest event, and needs no more. An older one moves back the few rows that have changed since.
 */
final class RankIndex {
    private final Comparator<RankedKey> order;
    private final RankTree newest;

    /** By game time, the cells that were given a version that is not final yet. */
    private final NavigableMap<Long, List<Cell>> changes = new TreeMap<>();

    RankIndex(Comparator<RankedKey> order) {
        this.order = order;
        newest = new RankTree(order);
    }

    /** Call when a cell has gained, changed or lost a version. */
    void changed(Cell cell, Stamp stamp) {
        changes.computeIfAbsent(stamp.micros(), micros -> new ArrayList<>(1)).add(cell);
        place(cell);
    }

    /** Puts a cell where it belongs now. */
    void place(Cell cell) {
        RankedKey place = placeBefore(cell, Stamp.LAST);
        if (!Objects.equals(place, cell.ranked)) {
            if (cell.ranked != null) {
                newest.remove(cell.ranked);
            }
            if (place != null) {
                newest.add(place);
            }
            cell.ranked = place;
        }
    }

    void dropBefore(Stamp end) {
        changes.headMap(end.micros()).clear();
    }

    /** It changes nothing, so game code may call it. */
    Ranks before(Stamp stamp) {
        AmendedRanks ranks = new AmendedRanks(newest, order);
        for (List<Cell> cells : changes.tailMap(stamp.micros()).values()) {
            cells.forEach(cell -> ranks.move(cell.ranked, placeBefore(cell, stamp)));
        }
        return ranks;
    }

    /** A placeholder knows its score, as it would its bucket, and so stays unfilled. */
    private static @Nullable RankedKey placeBefore(Cell cell, Stamp stamp) {
        IndexBucket score = cell.bucketBefore(stamp);
        return RankedKey.of(cell.key, score == null ? null : score.name);
    }
}
