package dev.mirrorwarp.server.admin;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.plain.Fitter;
import dev.mirrorwarp.wire.plain.Form;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/** The {@link Backend} in JSON. Each method throws or fails with {@link IllegalArgumentException} for a bad request. */
public final class BackendApi {
    static final int MAX_ROWS = 10_000;

    static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(
                            StreamReadConstraints.builder().maxNestingDepth(64).build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .build();

    private record Submit(String room, String key, String command) {}

    private record Kick(String room, String key, PlayerId player) {}

    private record Read(String room, String table) {}

    private record Players(String room) {}

    private final Definition game;
    private final Backend backend;

    public BackendApi(Game game, Backend backend) {
        this.game = game.definition();
        this.backend = backend;
    }

    CompletableFuture<?> submit(byte[] body) {
        Map<?, ?> fields = parse(body);
        Object value = Objects.requireNonNullElse(fields.remove("value"), Map.of());
        Submit request = fit(fields, Submit.class);
        Definition.Command<?> command = named(
                "server command",
                request.command,
                game.serverCommands(),
                each -> each.type().getSimpleName());
        return backend.submit(request.room, request.key, fit(value, command.type()));
    }

    CompletableFuture<?> kick(byte[] body) {
        Kick request = fit(parse(body), Kick.class);
        return backend.kick(request.room, request.key, request.player);
    }

    CompletableFuture<?> players(byte[] body) {
        return backend.read(
                fit(parse(body), Players.class).room,
                state -> Map.of(
                        "players", state.players().stream().map(PlayerId::name).toList()));
    }

    CompletableFuture<?> read(byte[] body) {
        Map<?, ?> fields = parse(body);
        Object key = fields.remove("key");
        Read request = fit(fields, Read.class);
        return read(request.room, named("table", request.table, game.tables(), Table::name), key);
    }

    private <K, V> CompletableFuture<?> read(String room, Table<K, V> table, @Nullable Object plainKey) {
        K key = plainKey == null ? null : fit(plainKey, table.keyType());
        return backend.inspect(mirror -> {
                    State state = mirror.finalState(room);
                    Map<K, V> rows = key == null
                            ? state.scan(table)
                            : state.find(table, key)
                                    .map(value -> Map.of(key, value))
                                    .orElse(Map.of());
                    return Map.entry(mirror.lastFinal().number(), rows);
                })
                .thenApply(found -> new Rows(found.getKey(), plain(table, found.getValue())));
    }

    record Rows(long cut, List<Row> rows) {}

    record Row(@Nullable Object key, @Nullable Object value) {}

    private static <K, V> List<Row> plain(Table<K, V> table, Map<K, V> rows) {
        if (rows.size() > MAX_ROWS) {
            throw new IllegalArgumentException("the table has over " + MAX_ROWS + " rows: read by key, or export it");
        }
        Function<K, @Nullable Object> keys = plain(table.keyType());
        Function<V, @Nullable Object> values = plain(table.valueType());
        return rows.entrySet().stream()
                .map(row -> new Row(keys.apply(row.getKey()), values.apply(row.getValue())))
                .toList();
    }

    private static <T> Function<T, @Nullable Object> plain(Class<T> type) {
        Form form = Form.of(type);
        Codec<T> codec = Codec.of(type);
        return value -> form.decode(codec.encode(value));
    }

    private static Map<?, ?> parse(byte[] body) {
        try {
            if (JSON.readValue(body, Object.class) instanceof Map<?, ?> fields) {
                return fields;
            }
        } catch (JacksonException e) {
            throw new IllegalArgumentException("the body is not JSON within the limits: " + e.getOriginalMessage(), e);
        }
        throw new IllegalArgumentException("the body must be a JSON object");
    }

    private static <T> T fit(Object plain, Class<T> type) {
        return Fitter.forRequests().fit(plain, type);
    }

    private static <T> T named(String kind, String name, List<T> all, Function<T, String> nameOf) {
        return all.stream()
                .filter(each -> nameOf.apply(each).equals(name))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("the game has no such " + kind + ": it has "
                        + all.stream().map(nameOf).toList()));
    }
}
