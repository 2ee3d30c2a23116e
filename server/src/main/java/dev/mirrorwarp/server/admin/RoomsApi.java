package dev.mirrorwarp.server.admin;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.rules.Envelope;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.core.rules.RoomHealth;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.TableCodec;
import dev.mirrorwarp.core.rules.TimerRow;
import dev.mirrorwarp.core.store.FinalSnapshot;
import dev.mirrorwarp.core.store.RoomLister;
import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.server.runtime.MirrorDriver;
import dev.mirrorwarp.wire.plain.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Lists rooms and looks into them, at the last final cut. It reads the disk, on threads of its own, and wakes no room. */
final class RoomsApi {
    private record Rooms(
            Optional<String> kind,
            Optional<String> prefix,
            Optional<String> state,
            Optional<Integer> limit,
            Optional<String> page) {}

    private record Room(String room) {}

    private record RoomPage(String room, Optional<Integer> limit, Optional<String> page) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Page<T>(long cut, List<T> rows, @Nullable String next) {}

    /** {@code quarantine} is the cause, if the room is in one. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record PlainRoom(
            String name,
            String kind,
            String state,
            int players,
            boolean recorded,
            boolean full,
            boolean slowed,
            @Nullable String quarantine) {}

    record PlainSeat(String player, boolean away, double seconds) {}

    /** It has no {@code dueSeconds} while it waits for its room's release. Only a message has {@code from} and {@code to}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record PlainTimer(
            String type,
            @Nullable Object value,
            @Nullable String name,
            @Nullable Double dueSeconds,
            @Nullable Double everySeconds,
            @Nullable String from,
            @Nullable String to) {}

    private static final int USUAL_ROOMS = 100;
    private static final int MAX_ROOMS = 1_000;

    private final MirrorDriver driver;
    private final Backend backend;

    RoomsApi(MirrorDriver driver, Backend backend) {
        this.driver = driver;
        this.backend = backend;
    }

    CompletableFuture<?> rooms(ApiRequest body) {
        Rooms request = body.as(Rooms.class);
        PageRequest page = PageRequest.of(request.page, request.limit.orElse(USUAL_ROOMS), MAX_ROOMS);
        return driver.call(Mirror::awakeRooms)
                .thenCompose(awake -> backend.inspect(world -> {
                    RoomLister.Page found = world.rooms(new HashSet<>(awake))
                            .page(queryOf(request, world.rules()), page.from(), page.limit());
                    return new Page<>(
                            world.cut(),
                            found.rooms().stream()
                                    .map(room -> plain(room, world))
                                    .toList(),
                            PageRequest.tokenOf(found.next()));
                }));
    }

    CompletableFuture<?> room(ApiRequest body) {
        String room = body.as(Room.class).room;
        return driver.call(mirror -> mirror.isAwake(room))
                .thenCompose(awake -> backend.inspect(room, world -> plain(find(room, awake, world), world)));
    }

    CompletableFuture<?> seats(ApiRequest body) {
        return rows(body, Key.SEATS, RoomsApi::seatOf, Comparator.comparing(PlainSeat::player));
    }

    CompletableFuture<?> timers(ApiRequest body) {
        return rows(
                body,
                Key.TIMERS,
                RoomsApi::timerOf,
                Comparator.comparing(PlainTimer::dueSeconds, Comparator.nullsLast(Comparator.naturalOrder())));
    }

    private <T> CompletableFuture<Page<T>> rows(
            ApiRequest body, int table, BiFunction<Row, FinalSnapshot, T> plain, Comparator<T> order) {
        RoomPage request = body.as(RoomPage.class);
        PageRequest page = PageRequest.ofRows(request.page, request.limit);
        return backend.inspect(request.room, world -> {
            find(request.room, false, world);
            List<T> rows = new ArrayList<>();
            String next = page.forEachRow(world, request.room, table, row -> rows.add(plain.apply(row, world)));
            rows.sort(order);
            return new Page<>(world.cut(), rows, next);
        });
    }

    private static RoomLister.Listing find(String room, boolean awake, FinalSnapshot world) {
        return world.rooms(awake ? Set.of(room) : Set.of()).find(room).orElseThrow(NoSuchRoomException::new);
    }

    private static RoomLister.Query queryOf(Rooms request, GameRules rules) {
        List<KindRules> kinds =
                rules.kinds().stream().filter(KindRules::hasRooms).toList();
        return new RoomLister.Query(
                request.prefix.orElse(""),
                request.kind
                        .map(name -> ApiRequest.named("kind", name, kinds, rules::nameOf))
                        .orElse(null),
                request.state.map(RoomsApi::statusOf).orElse(null));
    }

    private static RoomLister.Status statusOf(String state) {
        return Arrays.stream(RoomLister.Status.values())
                .filter(status -> labelOf(status).equals(state))
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("a state is awake, asleep or quarantined"));
    }

    private static String labelOf(RoomLister.Status status) {
        return status.name().toLowerCase(Locale.ROOT);
    }

    private static PlainRoom plain(RoomLister.Listing room, FinalSnapshot world) {
        RoomHealth health = room.health();
        return new PlainRoom(
                room.name(),
                world.rules().nameOf(room.kind()),
                labelOf(room.status()),
                room.players(),
                room.recorded(),
                health.fullAt().isPresent(),
                health.slowUntilMicros() > Cuts.micros(world.cut()),
                health.quarantine().orElse(null));
    }

    private static PlainSeat seatOf(Row row, FinalSnapshot world) {
        TableCodec<PlayerId, RoomLifecycle.Seat> seats = world.rules().table(RoomLifecycle.SEATS);
        RoomLifecycle.Seat seat = requireNonNull(row.value()).as(seats.values());
        return new PlainSeat(
                seats.keys().decode(row.key().bytes()).name(),
                seat.away(),
                (Cuts.micros(world.cut()) - seat.sinceMicros()) / 1e6);
    }

    private static PlainTimer timerOf(Row row, FinalSnapshot world) {
        TimerRow timer = TimerRow.of(requireNonNull(row.value()));
        long nowMicros = Cuts.micros(world.cut());
        Envelope envelope =
                Envelope.isIncoming(row.key()) || Envelope.isOutgoing(row.key()) ? Envelope.of(row.key()) : null;
        return new PlainTimer(
                world.rules().timers().storedNameOf(timer.type()),
                Form.of(world.rules().timers().all().get(timer.type())).decode(timer.payload()),
                TimerRow.nameOf(row.key()).orElse(null),
                Quarantine.isParked(timer.due(), nowMicros)
                        ? null
                        : Double.valueOf((timer.due().micros() - nowMicros) / 1e6),
                timer.periodMicros() == 0 ? null : Double.valueOf(timer.periodMicros() / 1e6),
                envelope == null ? null : envelope.from(),
                envelope == null ? null : envelope.to());
    }
}
