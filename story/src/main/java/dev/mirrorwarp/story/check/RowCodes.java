package dev.mirrorwarp.story.check;

import dev.mirrorwarp.api.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the rows that rules write, so that a state is a short array. Each key gets a <i>slot</i>, and each value that it ever has
 * gets a <i>code</i>. A state's hash is the sum of its codes' random hashes (Zobrist hashing).
 */
final class RowCodes {
    /** The code of an absent row. */
    static final int ABSENT = 0;

    /** One key of one table. */
    static final class Slot {
        final int index;
        final Table<?, ?> table;
        final Object key;
        private final Map<Object, Integer> codes = new HashMap<>();
        private final Map<Object, Long> hashes = new HashMap<>();

        private Slot(int index, Table<?, ?> table, Object key) {
            this.index = index;
            this.table = table;
            this.key = key;
        }
    }

    /** @param hash 0 if the row cannot affect the story */
    record Coded(Slot slot, Object value, long hash) {}

    private final Relevance relevance;
    private final SplittableRandom random = new SplittableRandom(1);
    private final IdentityHashMap<Table<?, ?>, Map<Object, Slot>> tables = new IdentityHashMap<>();
    private final List<Coded> rows = new ArrayList<>();
    private int slots;

    RowCodes(Relevance relevance) {
        this.relevance = relevance;
    }

    int slotCount() {
        return slots;
    }

    /** The slots of the keys that have been written so far. */
    Map<Object, Slot> slotsOf(Table<?, ?> table) {
        return tables.computeIfAbsent(table, any -> new HashMap<>());
    }

    Slot slotFor(Table<?, ?> table, Object key) {
        return slotsOf(table).computeIfAbsent(key, any -> new Slot(slots++, table, key));
    }

    int codeFor(Slot slot, Object value) {
        return slot.codes.computeIfAbsent(value, any -> {
            long hash = relevance
                    .essence(slot.table, slot.key, value)
                    .map(essence -> slot.hashes.computeIfAbsent(essence, other -> random.nextLong()))
                    .orElse(0L);
            rows.add(new Coded(slot, value, hash));
            return rows.size();
        });
    }

    Coded row(int code) {
        return rows.get(code - 1);
    }

    @Nullable
    Object valueOf(int code) {
        return code == ABSENT ? null : row(code).value;
    }

    long hashOf(int code) {
        return code == ABSENT ? 0 : row(code).hash;
    }
}
