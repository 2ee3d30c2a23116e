package dev.mirrorwarp.wire.client;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.stream.Collectors;

/** The rows of one snapshot, with the changes since. */
final class ReplicaRows {
    private record Revision(Bytes before, Bytes after) {}

    private static final long MEMORY_MICROS = 2_000_000;

    private final Schema schema;
    private final Set<String> interpolated;
    private final Map<Integer, String> names = new HashMap<>();
    private final Map<String, Map<Bytes, TrackedRow>> tables = new HashMap<>();
    private final Map<Long, TrackedRow> slots = new HashMap<>();
    private final Set<Table<?, ?>> checked = Collections.newSetFromMap(new WeakHashMap<>());

    /**
     * Rows removed in this update. A row that only changed its bucket is put again, and then keeps its earlier values.
     */
    private final List<TrackedRow> removed = new ArrayList<>();

    /** Those of this update. */
    private final Map<TrackedRow, Revision> revisions = new LinkedHashMap<>();

    /** {@code interpolated} names the tables whose past values are wanted, and may grow. */
    ReplicaRows(Schema schema, Set<String> interpolated) {
        this.schema = schema;
        this.interpolated = interpolated;
        schema.tables().forEach(table -> names.put(table.number(), table.name()));
    }

    void put(Op.Put put, long micros) {
        String name = names.get(put.table());
        if (name == null) {
            throw new MalformedException("a row is of no table");
        }
        TrackedRow tracked = table(name).computeIfAbsent(put.key(), key -> new TrackedRow(name, key));
        slots.remove(tracked.slot, tracked);
        tracked.slot = put.slot();
        slots.put(tracked.slot, tracked);
        set(tracked, put.value(), micros);
    }

    void set(Op.Set set, long micros) {
        set(rowIn(set.slot()), set.value(), micros);
    }

    void revise(Op.Revised op, long micros) {
        TrackedRow tracked = rowIn(op.slot());
        revisions.merge(
                tracked,
                new Revision(tracked.bytes(), op.value()),
                (first, next) -> new Revision(first.before, next.after));
        set(tracked, op.value(), micros - op.agoMicros());
        tracked.markRevised();
    }

    void beginUpdate() {
        revisions.clear();
    }

    void remove(long slot) {
        TrackedRow tracked = slots.remove(slot);
        if (tracked != null) {
            removed.add(tracked);
        }
    }

    void endUpdate() {
        for (TrackedRow tracked : removed) {
            if (!slots.containsKey(tracked.slot)) {
                table(tracked.table).remove(tracked.key);
            }
        }
        removed.clear();
    }

    /** Throws {@link IllegalArgumentException} unless the game shows this table, with these types. */
    Map<Bytes, TrackedRow> of(Table<?, ?> table) {
        if (!checked.contains(table)) {
            LocalType.numberOf(table, schema);
            checked.add(table);
        }
        return table(table.name());
    }

    boolean has(Table<?, ?> table) {
        return names.containsValue(table.name());
    }

    Set<PlayerId> players() {
        Bytes playerShape = LocalType.of(PlayerId.class).shape();
        return schema.tables().stream()
                .filter(table -> table.key().equals(playerShape))
                .flatMap(table -> table(table.name()).values().stream())
                .map(tracked -> tracked.key(PlayerId.class))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    <K, V> List<Correction<K, V>> corrections(Table<K, V> table) {
        Codec<V> values = LocalType.<V>of(table.valueType()).codec();
        return revisions.entrySet().stream()
                .filter(row -> row.getKey().table.equals(table.name()))
                .map(row -> new Correction<>(
                        row.getKey().key(table.keyType()),
                        values.decode(row.getValue().before),
                        values.decode(row.getValue().after)))
                .toList();
    }

    private TrackedRow rowIn(long slot) {
        TrackedRow tracked = slots.get(slot);
        if (tracked == null) {
            throw new MalformedException("a row is set that was never put");
        }
        return tracked;
    }

    private void set(TrackedRow tracked, Bytes value, long micros) {
        tracked.set(value, micros, interpolated.contains(tracked.table) ? MEMORY_MICROS : 0);
    }

    private Map<Bytes, TrackedRow> table(String name) {
        return tables.computeIfAbsent(name, absent -> new LinkedHashMap<>());
    }
}
