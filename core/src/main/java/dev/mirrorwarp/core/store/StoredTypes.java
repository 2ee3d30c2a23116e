package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.plain.Form;
import dev.mirrorwarp.wire.protocol.Schema;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads rows, timers and effects as plain data, going by the catalog that they were stored under. */
final class StoredTypes {
    /** Something stored, as plain data under its table's or type's name. */
    record Named(String name, @Nullable Object plain) {}

    private record Forms(String name, Form key, Form value) {}

    private final Catalog catalog;
    private final Map<Integer, Forms> tables = new HashMap<>();

    StoredTypes(Catalog catalog) {
        this.catalog = catalog;
        catalog.tables()
                .forEach(table -> tables.put(
                        table.number(), new Forms(table.name(), Form.of(table.key()), Form.of(table.value()))));
    }

    Named keyOf(Key key) {
        return new Named(forms(key).name, forms(key).key.decode(key.bytes()));
    }

    @Nullable
    Object valueOf(Key key, Value value) {
        return forms(key).value.decode(value.bytes());
    }

    Named timerOf(TimerRow alarm) {
        return named(catalog.timers().get(alarm.type()), alarm.payload());
    }

    Named effectOf(EmittedEffect effect) {
        return named(catalog.effects().get(effect.type()), effect.payload());
    }

    private static Named named(Schema.Type type, Bytes payload) {
        return new Named(type.name(), Form.of(type.shape()).decode(payload));
    }

    private Forms forms(Key key) {
        Forms forms = tables.get(key.table());
        if (forms == null) {
            throw new MalformedException("there is no table " + key.table());
        }
        return forms;
    }
}
