package dev.mirrorwarp.wire.client;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.datagram.DatagramStream;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries all of one player's rooms over one connection, each on a channel of its own. When the connection is lost they all
 * resume on the next. A room that the home turns away for the moment tries again on the same one, so as not to disturb the others.
 */
final class Multiplexer implements ClientLogic {
    private static final long NO_CHANNEL = -1;
    private static final long FIRST_BACK_OFF_MICROS = 250_000;
    private static final int MAX_DOUBLINGS = 4;
    private static final int MAX_MESSAGE_BYTES = 64 << 20;

    /** A room's place on the connection. */
    final class Route {
        private final Player room;
        private long channel = NO_CHANNEL;
        private long retryMicros;
        private int retries;

        private Route(Player room) {
            this.room = room;
        }

        void send(ClientMessage message) {
            connectionManager.send(message.on(channel));
        }

        /** The home has ended the channel, but the room is to go on. A home that {@code refused} it is avoided if it can be. */
        void retry(String cause, boolean refused, long nowMicros) {
            channel = NO_CHANNEL;
            if (routes.stream().noneMatch(Route::isOpen)) {
                connectionManager.lose(cause, refused, nowMicros);
            } else {
                retryMicros = nowMicros + (FIRST_BACK_OFF_MICROS << Math.min(retries++, MAX_DOUBLINGS));
                room.lost(cause);
            }
        }

        /** The join has opened no channel, and is to be sent again. */
        void rejoin() {
            channel = NO_CHANNEL;
        }

        /** The room has ended. The connection closes with the last. */
        void close() {
            routes = routes.stream().filter(route -> !route.equals(this)).toList();
            if (routes.isEmpty()) {
                connectionManager.stop();
            } else if (isOpen()) {
                send(new ClientMessage.Detach());
            }
            channel = NO_CHANNEL;
        }

        private boolean isOpen() {
            return channel != NO_CHANNEL;
        }
    }

    final Queue<Runnable> news = new ArrayDeque<>();
    final RandomGenerator random;
    final int gameVersion;

    private final ConnectionManager connectionManager;
    private final Supplier<String> givenToken;
    private final Consumer<Throwable> onListenerFailure;

    /** Replaced whenever it changes, since a room may end in the middle of a loop over all. */
    private List<Route> routes = List.of();

    private final ByteWriter parts = new ByteWriter(0);
    private long nextChannel;
    private String issuedToken = "";
    private @Nullable PlayerId player;
    private String lastFailure = "no mirror has answered";

    Multiplexer(Plan plan, Connection.Dialer dialer, RandomGenerator random, Consumer<Throwable> onListenerFailure) {
        this.random = random;
        this.onListenerFailure = onListenerFailure;
        givenToken = plan.token;
        gameVersion = plan.gameVersion;
        MirrorSelector selector = new MirrorSelector(plan.requireAddress().addresses, dialer, random);
        connectionManager = new ConnectionManager(selector, plan.datagrams, this::found, this::lost);
    }

    /** The room joins at the next tick. */
    Route add(Player room) {
        Route route = new Route(room);
        routes = Stream.concat(routes.stream(), Stream.of(route)).toList();
        connectionManager.restart();
        return route;
    }

    int roomCount() {
        return routes.size();
    }

    GameClock clock() {
        return connectionManager.clock;
    }

    boolean usesDatagrams() {
        DatagramStream stream = connectionManager.stream();
        return stream != null && stream.isActive();
    }

    String token() {
        return issuedToken.isEmpty() ? requireNonNull(givenToken.get(), "the token is null") : issuedToken;
    }

    /** Why there is no connection, if there is none. */
    Optional<String> failure() {
        return connectionManager.hasHome() ? Optional.empty() : Optional.of(lastFailure);
    }

    /** Takes in what a welcome says of the connection. Returns false if it is for another player than the earlier ones. */
    boolean welcome(ServerMessage.Welcome welcome, long nowMicros) {
        connectionManager.welcome(welcome.mirrors(), nowMicros);
        if (player != null && !player.equals(welcome.player())) {
            return false;
        }
        player = welcome.player();
        if (!welcome.token().isEmpty()) {
            issuedToken = welcome.token();
        }
        return true;
    }

    @Override
    public void opened(Connection connection, long nowMicros) {
        connectionManager.selector.opened(connection, nowMicros);
    }

    @Override
    public void receiving(Connection connection, long nowMicros) {
        if (connectionManager.isHome(connection)) {
            heard(true, nowMicros);
        }
    }

    @Override
    public void received(Connection connection, Bytes bytes, long nowMicros) {
        DatagramStream stream = connectionManager.stream();
        if (stream != null && connectionManager.isHome(connection)) {
            receiveThrough(stream, () -> stream.receive(bytes), connection, nowMicros);
        } else {
            guarded(() -> receive(connection, bytes, nowMicros), connection, nowMicros);
        }
    }

    @Override
    public void receivedDatagram(Connection connection, Bytes datagram, long nowMicros) {
        DatagramStream stream = connectionManager.stream();
        if (stream != null && connectionManager.isHome(connection)) {
            receiveThrough(stream, () -> stream.receiveDatagram(datagram, nowMicros), connection, nowMicros);
        }
    }

    @Override
    public void closed(Connection connection, String cause, long nowMicros) {
        fail(connection, cause, false, nowMicros);
        tick(nowMicros);
    }

    @Override
    public void tick(long nowMicros) {
        routes.forEach(route -> route.room.endIfOverdue(nowMicros));
        connectionManager.tick(nowMicros);
        routes.forEach(route -> route.room.sendInput(nowMicros));
        joinDue(nowMicros);
        connectionManager.flush(nowMicros);
    }

    @Override
    public long deadlineMicros() {
        long micros = routes.isEmpty() ? MirrorSelector.NEVER : connectionManager.deadlineMicros();
        for (Route route : routes) {
            micros = Math.min(micros, Math.min(route.room.dueMicros(), joinMicros(route)));
        }
        return micros;
    }

    @Override
    public @Nullable Runnable pollNews() {
        Runnable next = news.poll();
        return next == null ? null : () -> tell(next);
    }

    static String describe(ServerMessage.Closed closed) {
        return closed.detail().isEmpty() ? closed.reason().name() : closed.detail();
    }

    private void tell(Runnable listener) {
        try {
            listener.run();
        } catch (Throwable e) {
            onListenerFailure.accept(e);
        }
    }

    private void receiveThrough(DatagramStream stream, Runnable arrival, Connection connection, long nowMicros) {
        guarded(
                () -> {
                    arrival.run();
                    for (Bytes next = stream.poll();
                            next != null && connectionManager.isHome(connection);
                            next = stream.poll()) {
                        receive(connection, next, nowMicros);
                    }
                },
                connection,
                nowMicros);
    }

    private void guarded(Runnable reading, Connection connection, long nowMicros) {
        try {
            reading.run();
        } catch (MalformedException e) {
            fail(connection, "it sent a bad message: " + e.getMessage(), true, nowMicros);
        }
        tick(nowMicros);
    }

    private void receive(Connection connection, Bytes bytes, long nowMicros) {
        ServerMessage message = ServerMessage.decode(bytes);
        if (connectionManager.isHome(connection)) {
            receive(message, nowMicros);
        } else if (message instanceof ServerMessage.Pong pong) {
            connectionManager.selector.answered(
                    connection, GameClock.Sample.of(pong.echo(), pong.gameMicros(), nowMicros), nowMicros);
        } else if (message instanceof ServerMessage.Closed closed) {
            fail(connection, describe(closed), true, nowMicros);
        }
    }

    private void receive(ServerMessage message, long nowMicros) {
        if (message instanceof ServerMessage.Pong pong) {
            connectionManager.pong(pong, nowMicros);
        }
        heard(message instanceof ServerMessage.Part, nowMicros);
        if (message instanceof ServerMessage.OnChannel on) {
            deliver(on.channel(), on.message(), nowMicros);
        } else if (message instanceof ServerMessage.Part part) {
            assemble(part, nowMicros);
        } else if (message instanceof ServerMessage.Ticket ticket) {
            connectionManager.openDatagrams(ticket);
        } else if (!(message instanceof ServerMessage.Pong || message instanceof ServerMessage.Playhead)) {
            deliver(0, message, nowMicros);
        }
    }

    private void assemble(ServerMessage.Part part, long nowMicros) {
        if (parts.raw(part.bytes()).length() > MAX_MESSAGE_BYTES) {
            throw new MalformedException("a message is over " + MAX_MESSAGE_BYTES + " bytes");
        } else if (part.last()) {
            ServerMessage whole = ServerMessage.decode(parts.toBytes());
            parts.clear();
            if (whole instanceof ServerMessage.Part) {
                throw new MalformedException("a part holds a part");
            }
            receive(whole, nowMicros);
        }
    }

    /** What comes for a channel that the client has ended is dropped. */
    private void deliver(long channel, ServerMessage message, long nowMicros) {
        for (Route route : routes) {
            if (route.channel == channel) {
                route.retries = message instanceof ServerMessage.Welcome ? 0 : route.retries;
                route.room.receive(message, nowMicros);
            }
        }
    }

    /** A room's time to join does not run out while its own long message is coming, or others' are in the way. */
    private void heard(boolean isPiece, long nowMicros) {
        connectionManager.heard(nowMicros);
        if (routes.size() == 1 ? isPiece : connectionManager.isBackedUp(nowMicros)) {
            routes.forEach(route -> route.room.extendJoining(nowMicros));
        }
    }

    private void found(long nowMicros) {
        nextChannel = 0;
        parts.clear();
        routes.forEach(route -> route.retryMicros = 0);
        joinDue(nowMicros);
    }

    /** Until a welcome has named the player only one room joins, since each join of a new guest would make another. */
    private long joinMicros(Route route) {
        boolean mayJoin =
                !route.isOpen() && connectionManager.hasHome() && (player != null || route.equals(routes.get(0)));
        return mayJoin ? route.retryMicros : MirrorSelector.NEVER;
    }

    private void joinDue(long nowMicros) {
        for (Route route : routes) {
            if (route.room.status() != Status.ENDED && nowMicros >= joinMicros(route)) {
                join(route, nowMicros);
            }
        }
    }

    private void join(Route route, long nowMicros) {
        try {
            ClientMessage.Join join = route.room.nextJoin(token());
            route.channel = nextChannel++;
            route.send(join);
        } catch (Throwable e) {
            // Whatever took the connection may have taken the source of tokens too.
            route.retry("there is no token to present: " + e, false, nowMicros);
        }
    }

    private void fail(Connection connection, String cause, boolean refused, long nowMicros) {
        if (connectionManager.isHome(connection)) {
            connectionManager.lose(cause, refused, nowMicros);
        } else {
            connectionManager.selector.drop(connection).ifPresent(probe -> lastFailure = probe.address + ": " + cause);
        }
    }

    private void lost(String cause) {
        lastFailure = cause;
        routes.forEach(route -> route.channel = NO_CHANNEL);
        routes.forEach(route -> route.room.lost(cause));
    }
}
