package dev.mirrorwarp.server.admin;

import static dev.mirrorwarp.server.admin.ApiRequest.fit;
import static dev.mirrorwarp.server.admin.ApiRequest.named;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.core.store.FinalSnapshot;
import dev.mirrorwarp.server.Backend;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@link Backend} in JSON. Each method throws or fails with {@link IllegalArgumentException} for a bad request. */
final class BackendApi {
    private record Submit(String room, String key, String command) {}

    private record Kick(String room, String key, PlayerId player) {}

    private record Ban(String key, PlayerId player, long seconds, Optional<String> reason) {}

    private record Unban(String key, PlayerId player) {}

    private record Banned(PlayerId player) {}

    private record Operation(String room, String key) {}

    private record SetRecorded(String room, String key, boolean on) {}

    private record Read(String room, String table, Optional<Integer> limit, Optional<String> page) {}

    private record Players(String room) {}

    private record Skip(String id) {}

    record Names(List<String> players) {}

    /** A room that does not exist reads as empty, and only then does the answer have {@code exists}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record InRoom(@JsonUnwrapped Record answer, @Nullable Boolean exists) {}

    private final Definition game;
    private final Backend backend;

    BackendApi(Definition game, Backend backend) {
        this.game = game;
        this.backend = backend;
    }

    CompletableFuture<?> submit(ApiRequest body) {
        Object value = Objects.requireNonNullElse(body.take("value"), Map.of());
        Submit request = body.as(Submit.class);
        Class<? extends Record> command =
                named("server command", request.command, game.serverCommands(), Class::getSimpleName);
        return backend.submit(request.room, request.key, fit(value, command));
    }

    CompletableFuture<?> answer(ApiRequest body) {
        Operation request = body.as(Operation.class);
        return backend.answerOf(request.room, request.key)
                .thenApply(found -> found.<Map<String, ?>>map(answer ->
                                Map.of("answered", true, "outcome", answer.outcome(), "reason", answer.reason()))
                        .orElse(Map.of("answered", false)));
    }

    CompletableFuture<?> kick(ApiRequest body) {
        Kick request = body.as(Kick.class);
        return backend.kick(request.room, request.key, request.player);
    }

    CompletableFuture<?> ban(ApiRequest body) {
        Ban request = body.as(Ban.class);
        return backend.ban(request.key, request.player, Duration.ofSeconds(request.seconds), request.reason.orElse(""));
    }

    CompletableFuture<?> unban(ApiRequest body) {
        Unban request = body.as(Unban.class);
        return backend.unban(request.key, request.player);
    }

    CompletableFuture<?> banned(ApiRequest body) {
        return backend.banOf(body.as(Banned.class).player)
                .thenApply(found -> found.<Map<String, ?>>map(ban -> Map.of(
                                "banned", true, "seconds", ban.remaining().toMillis() / 1e3, "reason", ban.reason()))
                        .orElse(Map.of("banned", false)));
    }

    CompletableFuture<?> release(ApiRequest body) {
        Operation request = body.as(Operation.class);
        return backend.release(request.room, request.key);
    }

    CompletableFuture<?> close(ApiRequest body) {
        Operation request = body.as(Operation.class);
        return backend.close(request.room, request.key);
    }

    CompletableFuture<?> delete(ApiRequest body) {
        Operation request = body.as(Operation.class);
        return backend.delete(request.room, request.key);
    }

    CompletableFuture<?> record(ApiRequest body) {
        SetRecorded request = body.as(SetRecorded.class);
        return backend.record(request.room, request.key, request.on);
    }

    CompletableFuture<?> stuckEffects() {
        return CompletableFuture.completedFuture(Map.of("effects", backend.stuckEffects()));
    }

    CompletableFuture<?> retryEffects() {
        return backend.retryEffects().thenApply(done -> Map.of());
    }

    CompletableFuture<?> skipEffect(ApiRequest body) {
        return backend.skipEffect(body.as(Skip.class).id).thenApply(done -> Map.of());
    }

    CompletableFuture<?> players(ApiRequest body) {
        String room = body.as(Players.class).room;
        return inRoom(
                room,
                world -> new Names(
                        world.state(room).players().stream().map(PlayerId::name).toList()));
    }

    CompletableFuture<?> read(ApiRequest body) {
        Object key = body.take("key");
        Read request = body.as(Read.class);
        return read(request, named("table", request.table, game.tables(), Table::name), key);
    }

    private <K, V> CompletableFuture<?> read(Read request, Table<K, V> table, @Nullable Object plainKey) {
        TableReader<K, V> reader = new TableReader<>(request.room, table);
        if (plainKey != null) {
            K key = fit(plainKey, table.keyType());
            return inRoom(request.room, world -> reader.row(world, key));
        }
        PageRequest page = PageRequest.ofRows(request.page, request.limit);
        return inRoom(request.room, world -> reader.page(world, page));
    }

    private CompletableFuture<InRoom> inRoom(String room, Function<FinalSnapshot, Record> reader) {
        return backend.inspect(
                room,
                world -> new InRoom(
                        reader.apply(world), world.rooms(Set.of()).find(room).isPresent() ? null : Boolean.FALSE));
    }
}
