package dev.mirrorwarp.wire.client;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.wire.Bytes;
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
import java.util.WeakHashMap;

/** The rows of one snapshot, with the changes since. */
final class Rows {
    private static final long MEMORY_MICROS = 2_000_000;

    private final Schema schema;
    private final Set<String> interpolated;
    private final Map<Integer, String> names = new HashMap<>();
    private final Map<String, Map<Bytes, Track>> tables = new HashMap<>();
    private final Map<Long, Track> slots = new HashMap<>();
    private final Set<Table<?, ?>> checked = Collections.newSetFromMap(new WeakHashMap<>());

    /** Removed in this update. One that has only changed its bucket is put again, and keeps its past. */
    private final List<Track> removed = new ArrayList<>();

    /** {@code interpolated} names the tables whose past values are wanted, and may grow. */
    Rows(Schema schema, Set<String> interpolated) {
        this.schema = schema;
        this.interpolated = interpolated;
        schema.tables().forEach(table -> names.put(table.number(), table.name()));
    }

    void put(Op.Put put, long micros) {
        String name = names.get(put.table());
        if (name == null) {
            throw new MalformedException("a row is of no table");
        }
        Track track = table(name).computeIfAbsent(put.key(), key -> new Track(name, key));
        slots.remove(track.slot, track);
        track.slot = put.slot();
        slots.put(track.slot, track);
        set(track, put.value(), micros);
    }

    void set(Op.Set set, long micros) {
        Track track = slots.get(set.slot());
        if (track == null) {
            throw new MalformedException("a row is set that was never put");
        }
        set(track, set.value(), micros);
    }

    void remove(long slot) {
        Track track = slots.remove(slot);
        if (track != null) {
            removed.add(track);
        }
    }

    void endUpdate() {
        for (Track track : removed) {
            if (!slots.containsKey(track.slot)) {
                table(track.table).remove(track.key);
            }
        }
        removed.clear();
    }

    /** Throws {@link IllegalArgumentException} unless the game shows this table, with these types. */
    Map<Bytes, Track> of(Table<?, ?> table) {
        if (!checked.contains(table)) {
            Local.numberOf(table, schema);
            checked.add(table);
        }
        return table(table.name());
    }

    private void set(Track track, Bytes value, long micros) {
        track.set(value, micros, interpolated.contains(track.table) ? MEMORY_MICROS : 0);
    }

    private Map<Bytes, Track> table(String name) {
        return tables.computeIfAbsent(name, absent -> new LinkedHashMap<>());
    }
}
