package dev.mirrorwarp.client;

import dev.mirrorwarp.wire.client.ClientLogic;
import dev.mirrorwarp.wire.client.Connection;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Player;
import dev.mirrorwarp.wire.client.Status;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.net.http.HttpClient;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives the {@link Player}s that share a connection its sockets, a clock and a timer, and makes them thread-safe. The driver has
 * no thread of its own. Calls take a lock, and listeners run outside that lock, one at a time and in order.
 */
final class PlayerDriver {
    /** Reads something from a player, given the current time. */
    interface Query<T> {
        T of(Player player, long nowMicros);
    }

    /** One room, and the futures that follow it. */
    final class Room {
        final CompletableFuture<Status> joined = new CompletableFuture<>();
        final CompletableFuture<Farewell> ended = new CompletableFuture<>();

        private final Player player;
        private boolean played;

        private Room(Player player) {
            this.player = player;
        }

        void start() {
            run((room, now) -> {
                room.limitJoining(JOIN_TIMEOUT, now);
                room.tick(now);
            });
        }

        /** A further room on the same connection, which has yet to be started. */
        Room another(Plan plan) {
            return get((room, now) -> follow(room.join(plan)));
        }

        <T> T get(Query<T> query) {
            synchronized (PlayerDriver.this) {
                return query.of(player, nowMicros());
            }
        }

        void run(ObjLongConsumer<Player> step) {
            PlayerDriver.this.run((connection, now) -> step.accept(player, now));
        }

        /** Ends the room. If that closes the connection, waits a moment for its last message to leave, in case the program is about to exit. */
        void close() {
            run((room, now) -> room.close());
            get((room, now) -> goodbye)
                    .handle((sent, failure) -> true)
                    .completeOnTimeout(false, 1, TimeUnit.SECONDS)
                    .join();
        }

        private void completeFutures() {
            if (get((room, now) -> played)) {
                joined.complete(Status.PLAYING);
            }
            get((room, now) -> telling ? Optional.<ServerMessage.Closed>empty() : room.ending())
                    .ifPresent(this::finish);
        }

        private void finish(ServerMessage.Closed ending) {
            rooms.remove(this);
            if (!joined.isDone()) {
                joined.completeExceptionally(new JoinException(ending.reason(), ending.detail()));
            }
            ended.complete(ending.reason());
        }
    }

    private static final System.Logger LOG = System.getLogger(MirrorClient.class.getName());
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Duration JOIN_TIMEOUT = Duration.ofSeconds(15);
    private static final long NEVER = Long.MAX_VALUE;

    final Room first;

    private final long startNanos = System.nanoTime();
    private final HttpClient http;
    private final ScheduledExecutorService scheduler;
    private final SocketUrls addresses;
    private final ClientLogic logic;
    private final List<Room> rooms = new CopyOnWriteArrayList<>();
    private final Queue<ObjLongConsumer<ClientLogic>> deferred = new ArrayDeque<>();
    private @Nullable Future<?> timer;
    private long timerMicros = NEVER;

    private boolean telling;

    private CompletableFuture<?> goodbye = CompletableFuture.completedFuture(true);

    PlayerDriver(Plan plan, HttpClient http, ScheduledExecutorService scheduler) {
        this.http = http;
        this.scheduler = scheduler;
        addresses = new SocketUrls(plan.addresses());
        Player player =
                new Player(plan, this::dial, RANDOM, e -> LOG.log(System.Logger.Level.ERROR, "A listener threw", e));
        logic = player.connection();
        first = follow(player);
    }

    void run(ObjLongConsumer<ClientLogic> step) {
        synchronized (this) {
            takeDeferred();
            step.accept(logic, nowMicros());
            if (logic.deadlineMicros() == 0) {
                // A datagram waits, and should not wait for the timer's thread too.
                logic.tick(nowMicros());
            }
            takeDeferred();
            rooms.forEach(room -> room.played |= room.player.status() == Status.PLAYING);
            setTimer();
            if (telling) {
                return;
            }
            telling = true;
        }
        for (Runnable news = nextNews(); news != null; news = nextNews()) {
            news.run();
        }
        rooms.forEach(Room::completeFutures);
    }

    /** Runs a connection's news. A WebSocket may bring some from inside a send, and the step that is sending must end first. */
    void report(ObjLongConsumer<ClientLogic> step) {
        if (Thread.holdsLock(this)) {
            deferred.add(step);
        } else {
            run(step);
        }
    }

    /** Remembers a closing connection's last write, so that {@link Room#close} can wait for it. */
    synchronized void closing(CompletableFuture<?> sent) {
        goodbye = sent;
    }

    private void takeDeferred() {
        while (!deferred.isEmpty()) {
            deferred.remove().accept(logic, nowMicros());
        }
    }

    private Room follow(Player player) {
        Room room = new Room(player);
        rooms.add(room);
        return room;
    }

    private synchronized @Nullable Runnable nextNews() {
        Runnable news = logic.pollNews();
        telling = news != null;
        return news;
    }

    private void setTimer() {
        long due = logic.deadlineMicros();
        // Every message moves the deadline later. Letting the old timer fire early is cheaper than setting a new one
        // each time.
        if (due < timerMicros || due == NEVER) {
            if (timer != null) {
                timer.cancel(false);
            }
            timerMicros = due;
            timer = due == NEVER
                    ? null
                    : scheduler.schedule(() -> run(this::ring), due - nowMicros(), TimeUnit.MICROSECONDS);
        }
    }

    private void ring(ClientLogic connection, long nowMicros) {
        timerMicros = NEVER;
        connection.tick(nowMicros);
    }

    private Connection dial(String address) {
        WebSocketConnection connection = new WebSocketConnection(this, http, scheduler);
        connection.connect(() -> addresses.resolve(address));
        return connection;
    }

    private long nowMicros() {
        return (System.nanoTime() - startNanos) / 1_000;
    }
}
