package dev.mirrorwarp.core.store;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.internal.Evolution;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.Forwarding;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RecordTypes;
import dev.mirrorwarp.core.rules.TableCodec;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.plain.Fitter;
import dev.mirrorwarp.wire.plain.UnfitException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fits what some version of a game stored to the version that runs now. Null stands for what that has dropped. */
final class SchemaMigrator {
    private static final String TABLE = "table";

    private final GameRules rules;
    private final Evolution evolution;
    private final boolean isOlder;
    private final Fitter fitter;
    private final Fitter unchanged = new Fitter(Evolution.NONE, 0);
    private final Map<String, TableCodec<?, ?>> tables = new HashMap<>();
    private final List<String> messages;

    /** Refuses data of another game, or of a later version. */
    SchemaMigrator(GameRules rules, String game, int version) {
        evolution = rules.game().evolution();
        String name = rules.game().name();
        if (!(game.equals(name) || name.equals(evolution.renamed().get(game)))
                || version > rules.game().version()) {
            throw new UnfitException("it is of " + game + " version " + version);
        }
        this.rules = rules;
        isOlder = version < rules.game().version();
        fitter = new Fitter(evolution, version);
        messages = rules.game().messages().stream().map(Class::getSimpleName).toList();
        rules.tables().forEach(table -> tables.put(table.table().name(), table));
    }

    @Nullable
    Key key(StoredTypes.Named key) {
        String name = currentName(key.name(), tables.keySet(), TABLE);
        return name == null ? null : key(requireNonNull(tables.get(name)), key);
    }

    Value value(String table, Key key, @Nullable Object plain) {
        TableCodec<?, ?> codec = requireNonNull(tables.get(currentName(table, tables.keySet(), TABLE)));
        return within("table " + table, () -> codec.value(key, encode(codec, plain)));
    }

    @Nullable
    Value timer(Stamp due, StoredTypes.Named timer, long periodMicros) {
        int type = typeOf(timer, rules.timers(), "timer");
        return type < 0 ? null : new TimerRow(due, type, payload(timer, rules.timers(), type), periodMicros).toValue();
    }

    /** As {@link #timer}, for the timer that holds a message. A record that the game still has, but only as a timer, does not do. */
    @Nullable
    Value message(Stamp due, StoredTypes.Named message) {
        String name = currentName(message.name(), messages, "message");
        if (name == null) {
            return null;
        }
        int type = namesOf(rules.timers()).indexOf(name);
        Bytes payload = payload(message, rules.timers(), type);
        if (payload.length() > Forwarding.MAX_PAYLOAD_BYTES) {
            throw new UnfitException("a message " + name + " would have " + payload.length() + " bytes, and only "
                    + Forwarding.MAX_PAYLOAD_BYTES + " can be carried");
        }
        return new TimerRow(due, type, payload, 0).toValue();
    }

    @Nullable
    EmittedEffect effect(EmittedEffect old, StoredTypes.Named effect) {
        int type = typeOf(effect, rules.effects(), "effect");
        if (type < 0) {
            return null;
        }
        Bytes payload = payload(effect, rules.effects(), type);
        return new EmittedEffect(
                old.id(),
                old.room(),
                old.audience(),
                type,
                payload,
                rules.effects().codec(type).decode(payload));
    }

    private <K> Key key(TableCodec<K, ?> table, StoredTypes.Named key) {
        return within(
                "a key of table " + key.name(),
                () -> table.key(
                        fitterFor(key.name()).fit(key.plain(), table.table().keyType())));
    }

    private <V> Bytes encode(TableCodec<?, V> table, @Nullable Object plain) {
        return table.values()
                .encode(fitterFor(table.table().name()).fit(plain, table.table().valueType()));
    }

    private Bytes payload(StoredTypes.Named record, RecordTypes types, int type) {
        return within(
                record.name(),
                () -> types.codec(type)
                        .encode(fitterFor(record.name())
                                .fit(record.plain(), types.all().get(type))));
    }

    private int typeOf(StoredTypes.Named record, RecordTypes types, String kind) {
        List<String> names = namesOf(types);
        String name = currentName(record.name(), names, kind);
        return name == null ? -1 : names.indexOf(name);
    }

    private static List<String> namesOf(RecordTypes types) {
        return IntStream.range(0, types.all().size())
                .mapToObj(types::storedNameOf)
                .toList();
    }

    /** Follows the renamings of any number of versions. */
    private @Nullable String currentName(String stored, Collection<String> declared, String kind) {
        if (declared.contains(stored)) {
            requireOneMeaning(stored, declared, kind);
        }
        Set<String> seen = new HashSet<>();
        for (String name = stored;
                name != null && seen.add(name);
                name = evolution.renamed().get(name)) {
            if (declared.contains(name)) {
                return name;
            }
        }
        if (seen.stream().anyMatch(evolution.dropped()::contains)) {
            return null;
        }
        throw new UnfitException(
                "the game no longer declares " + kind + " " + stored + ", and has not renamed or dropped it");
    }

    /** Nothing says in which version a name was given up, so older data under one that is in use again may be either's. */
    private void requireOneMeaning(String name, Collection<String> declared, String kind) {
        // One record may be both a timer and an effect, and be dropped as only one of them.
        boolean dropped = kind.equals(TABLE) && evolution.dropped().contains(name);
        String renamed = evolution.renamed().getOrDefault(name, name);
        if (isOlder && (dropped || (!renamed.equals(name) && declared.contains(renamed)))) {
            throw new UnfitException("the game has " + (dropped ? "dropped " : "renamed ") + kind + " " + name
                    + ", but also declares it: give the new one another name");
        }
    }

    /** The engine's own rows hold players' names and idempotency keys, which are not the game's to convert. */
    private Fitter fitterFor(String name) {
        return name.startsWith("$") ? unchanged : fitter;
    }

    /** A game's index function or constructor may throw anything. */
    private static <T> T within(String place, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw new UnfitException("in " + place + ", " + (e instanceof UnfitException ? e.getMessage() : e));
        }
    }
}
