package dev.mirrorwarp.wire.client;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.Schema;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a player sees, with their own predicted. Before the first snapshot there are none. After it, each method
 * throws {@link IllegalArgumentException} for a table that the game does not show, or shows with other types.
 *
 * @hidden internal
 */
public final class View {
    private final CommandOutbox commands;
    private final Set<String> interpolated = new HashSet<>();
    private @Nullable PlayerId player;
    private @Nullable ReplicaRows shown;

    /** Where updates go: a snapshot that is being loaded, and then the rows that are shown. */
    private @Nullable ReplicaRows filling;

    private boolean synced;

    View(CommandOutbox commands) {
        this.commands = commands;
    }

    public <K, V> Optional<V> find(Table<K, V> table, K key) {
        if (shown == null) {
            return Optional.empty();
        }
        TrackedRow tracked =
                shown.of(table).get(LocalType.<K>of(table.keyType()).codec().encode(key));
        Optional<V> predicted = key.equals(player) ? commands.predicted(table) : Optional.empty();
        return predicted.or(() -> Optional.ofNullable(tracked).map(row -> row.value(table.valueType())));
    }

    /** An unmodifiable copy of the table's rows, in key order. */
    public <K, V> Map<K, V> scan(Table<K, V> table) {
        return Collections.unmodifiableMap(copy(table, tracked -> tracked.value(table.valueType())));
    }

    /** From now on keeps a table's last values, for {@link #scanAt}. */
    void keepPast(Table<?, ?> table) {
        if (shown != null) {
            shown.of(table);
        }
        interpolated.add(table.name());
    }

    /** Whether a row is not interpolated. The player's own is not, unless steps move it along with all others. */
    boolean isShownAtOnce(Object key, boolean stepped) {
        return !stepped && key.equals(player);
    }

    <K, V> Map<K, V> scanAt(Table<K, V> table, long micros, long maxStepMicros, Blend<V> blend, boolean stepped) {
        return copy(
                table,
                tracked -> isShownAtOnce(tracked.key(table.keyType()), stepped)
                        ? tracked.value(table.valueType())
                        : tracked.valueAt(micros, maxStepMicros, table.valueType(), blend));
    }

    /** A copy to change, which is empty if the game does not show the table. */
    <K, V> NavigableMap<K, V> copyOrEmpty(Table<K, V> table) {
        return shown != null && shown.has(table)
                ? copy(table, tracked -> tracked.value(table.valueType()))
                : new TreeMap<>(LocalType.<K>of(table.keyType()).codec());
    }

    /** The player, and all whose ids are keys of rows in sight. */
    Set<PlayerId> players() {
        Set<PlayerId> players = requireNonNull(shown).players();
        players.add(player);
        return players;
    }

    /** Those of the last update. */
    <K, V> List<Correction<K, V>> corrections(Table<K, V> table) {
        return shown == null || !synced ? List.of() : shown.corrections(table);
    }

    void welcome(PlayerId player) {
        this.player = player;
        filling = null;
        synced = false;
    }

    /** Whether the rows that are shown come from the last home to welcome the player. */
    boolean isSynced() {
        return synced;
    }

    /** Applies an update's steps that concern rows, and returns whether those shown may have changed. */
    boolean update(List<Op> ops, long micros, Schema schema) {
        boolean changed = false;
        if (filling != null) {
            filling.beginUpdate();
        }
        for (Op op : ops) {
            if (op instanceof Op.Set set) {
                filling().set(set, micros);
            } else if (op instanceof Op.Revised revised) {
                filling().revise(revised, micros);
            } else if (op instanceof Op.Put put) {
                filling().put(put, micros);
            } else if (op instanceof Op.Remove remove) {
                filling().remove(remove.slot());
            } else if (op instanceof Op.Reset) {
                filling = new ReplicaRows(schema, interpolated);
                synced = false;
            } else if (op instanceof Op.Synced) {
                shown = filling();
                synced = true;
            } else {
                continue;
            }
            changed |= synced;
        }
        if (filling != null) {
            filling.endUpdate();
        }
        return changed;
    }

    private ReplicaRows filling() {
        if (filling == null) {
            throw new MalformedException("rows came before a snapshot");
        }
        return filling;
    }

    private <K, V> NavigableMap<K, V> copy(Table<K, V> table, Function<TrackedRow, V> value) {
        NavigableMap<K, V> rows = new TreeMap<>(LocalType.<K>of(table.keyType()).codec());
        if (shown != null) {
            shown.of(table).values().forEach(tracked -> rows.put(tracked.key(table.keyType()), value.apply(tracked)));
            commands.predicted(table)
                    .ifPresent(predicted -> rows.put(table.keyType().cast(player), predicted));
        }
        return rows;
    }
}
