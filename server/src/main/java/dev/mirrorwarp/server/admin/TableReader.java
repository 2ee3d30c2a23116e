package dev.mirrorwarp.server.admin;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.TableCodec;
import dev.mirrorwarp.core.store.FinalSnapshot;
import dev.mirrorwarp.wire.plain.Form;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one table of a room for {@code /v1/read}, as plain data. */
final class TableReader<K, V> {
    static final int MAX_ROWS = 10_000;

    /** {@code next} asks for the following page, and is left out of the last. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Response(long cut, List<PlainRow> rows, @Nullable String next) {}

    record PlainRow(@Nullable Object key, @Nullable Object value) {}

    private final String room;
    private final Table<K, V> table;
    private final Form keys;
    private final Form values;

    TableReader(String room, Table<K, V> table) {
        this.room = room;
        this.table = table;
        keys = Form.of(table.keyType());
        values = Form.of(table.valueType());
    }

    Response row(FinalSnapshot world, K key) {
        Key place = world.rules().table(table).key(key);
        Value value = world.rows(room).read(place);
        return new Response(world.cut(), value == null ? List.of() : List.of(plain(new Row(place, value))), null);
    }

    /** Within a page, rows are in the order of their keys. */
    Response page(FinalSnapshot world, PageRequest page) {
        TableCodec<K, V> codec = world.rules().table(table);
        Map<K, Row> rows = new TreeMap<>(codec.keys());
        String next = page.forEachRow(
                world,
                room,
                codec.number(),
                row -> rows.put(codec.keys().decode(row.key().bytes()), row));
        return new Response(world.cut(), rows.values().stream().map(this::plain).toList(), next);
    }

    private PlainRow plain(Row row) {
        return new PlainRow(
                keys.decode(row.key().bytes()),
                values.decode(requireNonNull(row.value()).bytes()));
    }
}
