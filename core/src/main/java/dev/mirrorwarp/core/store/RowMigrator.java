package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.Forwarding;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.wire.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Converts rows and effects from the catalog that they were stored under to the game that runs now. Null stands for what that has dropped,
 * and what does not fit gives an {@link UnfitException}.
 */
public final class RowMigrator {
    private final StoredTypes old;
    private final SchemaMigrator migrator;
    private final boolean isNeeded;
    private final boolean keepsShapes;

    RowMigrator(Catalog catalog, GameRules rules) {
        old = new StoredTypes(catalog);
        migrator = new SchemaMigrator(rules, catalog.game(), catalog.version());
        Catalog current = Catalog.of(rules);
        isNeeded = !current.onlyAddsEngineTypesTo(catalog);
        keepsShapes = current.gameTypes().containsAll(catalog.gameTypes());
    }

    /** Takes what {@link #catalogOf} gave for some version of the game. */
    public static RowMigrator from(Bytes catalog, GameRules rules) {
        return new RowMigrator(Catalog.decode(catalog), rules);
    }

    public static Bytes catalogOf(GameRules rules) {
        return Catalog.of(rules).encode();
    }

    /** False if the stored bytes mean the same now. */
    public boolean isNeeded() {
        return isNeeded;
    }

    /** Whether the game still has every stored type as it was, even if under another number. */
    public boolean keepsShapes() {
        return keepsShapes;
    }

    public Cut.@Nullable Change migrate(Cut.Change change) {
        Key oldKey = change.row().key();
        Value value = change.row().value();
        if (oldKey.table() == Key.TIMERS) {
            return new Cut.Change(
                    change.room(),
                    new Row(oldKey, value == null ? null : migrateTimer(change.room(), oldKey, TimerRow.of(value))));
        }
        StoredTypes.Named named = old.keyOf(oldKey);
        Key key = migrator.key(named);
        return key == null
                ? null
                : new Cut.Change(
                        change.room(),
                        new Row(
                                key,
                                value == null ? null : migrator.value(named.name(), key, old.valueOf(oldKey, value))));
    }

    public @Nullable EmittedEffect migrate(EmittedEffect effect) {
        return migrator.effect(effect, old.effectOf(effect));
    }

    private @Nullable Value migrateTimer(String room, Key key, TimerRow timer) {
        return Forwarding.holdsMessage(room, key)
                ? migrator.message(timer.due(), old.timerOf(timer))
                : migrator.timer(timer.due(), old.timerOf(timer), timer.periodMicros());
    }
}
