package dev.mirrorwarp.sim.kit;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.internal.Kind;
import dev.mirrorwarp.wire.client.Correction;
import dev.mirrorwarp.wire.client.Effect;
import dev.mirrorwarp.wire.client.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a test player's client has been told in one room. */
final class ClientLog {
    final List<Record> effects = new ArrayList<>();
    final List<Runnable> updateListeners = new ArrayList<>();

    private final Map<String, List<Correction<?, ?>>> corrections = new HashMap<>();

    /** Has a plan listen to all that a kind of room tells. */
    ClientLog(Plan plan, Kind kind) {
        kind.effects().forEach(type -> collect(plan, type));
        kind.visibility().views().forEach(view -> collect(plan, view.table()));
        plan.onUpdate(() -> updateListeners.forEach(Runnable::run));
    }

    @SuppressWarnings("unchecked") // They were filed under their table.
    <K, V> List<Correction<K, V>> correctionsOf(Table<K, V> table) {
        List<Correction<?, ?>> all = corrections.get(table.name());
        if (all == null) {
            throw new IllegalArgumentException("the game shows no table " + table);
        }
        return all.stream().map(correction -> (Correction<K, V>) correction).toList();
    }

    void clearCorrections() {
        corrections.values().forEach(List::clear);
    }

    private <E extends Record> void collect(Plan plan, Class<E> type) {
        plan.onEffect(type, effect -> {
            if (effect.stage() == Effect.Stage.FINAL) {
                effects.add(effect.value());
            }
        });
    }

    private <K, V> void collect(Plan plan, Table<K, V> table) {
        List<Correction<?, ?>> list = new ArrayList<>();
        corrections.put(table.name(), list);
        plan.onCorrection(table, list::add);
    }
}
