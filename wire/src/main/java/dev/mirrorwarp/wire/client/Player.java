package dev.mirrorwarp.wire.client;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One client, without its I/O. A driver reports what its connections do, calls {@link #tick} at the start and then by
 * each {@link #deadlineMicros}, and after every call runs what {@link #pollNews} gives. One thread at a time does all
 * of this.
 *
 * <p>Times are readings of the driver's monotonic clock, in microseconds since the driver started.
 *
 * @hidden internal
 */
public final class Player {
    private static final long MIN_INTERPOLATION_MICROS = 100_000;

    private final Plan plan;
    private final Queue<Runnable> news = new ArrayDeque<>();
    private final JoinCredentials credentials;
    private final ConnectionManager connectionManager;
    private final CommandOutbox commands;
    private final EffectTracker effects;
    private final View view;
    private Status status = Status.CONNECTING;
    private boolean leaving;
    private ServerMessage.@Nullable Welcome welcome;
    private ServerMessage.@Nullable Closed ending;
    private String lastFailure = "no mirror has answered";

    public Player(Plan plan, Connection.Dialer dialer, RandomGenerator random) {
        this.plan = plan.copy();
        credentials = new JoinCredentials(this.plan, random);
        connectionManager =
                new ConnectionManager(new MirrorSelector(plan.addresses, dialer, random), this::join, this::lost);
        commands = new CommandOutbox(this.plan.predictions, connectionManager::send, news);
        effects = new EffectTracker(this.plan.handlers, news);
        view = new View(commands);
    }

    public void opened(Connection connection, long nowMicros) {
        connectionManager.selector.opened(connection, nowMicros);
    }

    /** Part of a long message has come, so the connection is not silent. */
    public void receiving(Connection connection, long nowMicros) {
        if (connectionManager.isHome(connection)) {
            connectionManager.heard(nowMicros);
        }
    }

    public void received(Connection connection, Bytes bytes, long nowMicros) {
        try {
            ServerMessage message = ServerMessage.decode(bytes);
            if (connectionManager.isHome(connection)) {
                receive(message, nowMicros);
            } else if (message instanceof ServerMessage.Pong pong) {
                connectionManager.selector.answered(
                        connection, GameClock.Sample.of(pong.echo(), pong.gameMicros(), nowMicros), nowMicros);
            } else if (message instanceof ServerMessage.Closed closed) {
                fail(connection, describe(closed), true, nowMicros);
            }
        } catch (MalformedException e) {
            fail(connection, "it sent a bad message: " + e.getMessage(), true, nowMicros);
        }
        tick(nowMicros);
    }

    /** A connection has ended, or could not be made. */
    public void closed(Connection connection, String cause, long nowMicros) {
        fail(connection, cause, false, nowMicros);
        tick(nowMicros);
    }

    public void tick(long nowMicros) {
        connectionManager.tick(nowMicros);
    }

    /** When it next needs a tick; {@link Long#MAX_VALUE} for never. */
    public long deadlineMicros() {
        return connectionManager.deadlineMicros();
    }

    /** The next call to one of the user's listeners, or null. It may call back into the player. */
    public @Nullable Runnable pollNews() {
        return news.poll();
    }

    /**
     * Sends a command, now or when there is a connection.
     *
     * @throws IllegalArgumentException if the game has no such command, or it holds a null or broken text
     */
    public void send(Record command, Consumer<Receipt> receipts) {
        commands.add(command, receipts);
    }

    /** Gives up the seat, and ends once that is final. Without a connection it ends now, and the grace period runs. */
    public void leave() {
        if (!connectionManager.isWelcomed()) {
            end(Farewell.LEFT, "");
        } else if (!leaving) {
            leaving = true;
            commands.close();
            connectionManager.send(new ClientMessage.Leave());
        }
    }

    /** Gives up the seat, and ends without waiting for receipts. */
    public void close() {
        leave();
        end(Farewell.LEFT, "");
    }

    public View view() {
        return view;
    }

    /** As {@link View#scan}, with all rows but the player's own as they were at {@link #shownMicros}. */
    public <K, V> Map<K, V> interpolate(Table<K, V> table, Blend<V> blend, long nowMicros) {
        return view.scanAt(table, shownMicros(nowMicros), interpolationMicros(), blend);
    }

    /** Game time at the home, now. */
    public long gameMicros(long nowMicros) {
        return connectionManager.clock.micros(nowMicros);
    }

    /** The game time that interpolation shows: far enough back that the update after it has arrived. */
    public long shownMicros(long nowMicros) {
        return gameMicros(nowMicros) - roundTripMicros() / 2 - interpolationMicros();
    }

    public long roundTripMicros() {
        return connectionManager.clock.roundTripMicros();
    }

    public Status status() {
        return status;
    }

    /** The last one, which names the player, the room and the home. */
    public Optional<ServerMessage.Welcome> welcome() {
        return Optional.ofNullable(welcome);
    }

    /** Why it has ended, if it has. */
    public Optional<ServerMessage.Closed> ending() {
        return Optional.ofNullable(ending);
    }

    /** What to present to be this player again. */
    public String token() {
        return credentials.token();
    }

    /** What last went wrong with a connection. */
    public String lastFailure() {
        return lastFailure;
    }

    /** How many commands are neither final nor refused. */
    public int pending() {
        return commands.count();
    }

    private void join() {
        try {
            connectionManager.send(credentials.next(commands.lastSent()));
        } catch (RuntimeException e) {
            end(Farewell.UNAUTHORIZED, "there is no token to present: " + e);
        }
    }

    private void receive(ServerMessage message, long nowMicros) {
        connectionManager.heard(nowMicros);
        if (message instanceof ServerMessage.Pong pong) {
            connectionManager.clock.add(GameClock.Sample.of(pong.echo(), pong.gameMicros(), nowMicros));
        } else if (message instanceof ServerMessage.Closed closed) {
            dismissed(closed, nowMicros);
        } else if (message instanceof ServerMessage.Welcome next && !connectionManager.isWelcomed()) {
            welcomed(next, nowMicros);
        } else if (message instanceof ServerMessage.Update update && connectionManager.isWelcomed()) {
            update(update);
        } else {
            throw new MalformedException("a welcome comes once, before any update");
        }
    }

    private void welcomed(ServerMessage.Welcome next, long nowMicros) {
        connectionManager.welcome(next.mirrors(), nowMicros);
        if (welcome != null && !welcome.player().equals(next.player())) {
            end(Farewell.UNAUTHORIZED, "the token now names another player");
            return;
        }
        try {
            effects.use(next.schema());
            plan.predictions.forEach(prediction -> LocalType.numberOf(prediction.table(), next.schema()));
        } catch (IllegalArgumentException e) {
            connectionManager.send(new ClientMessage.Leave());
            end(Farewell.WRONG_VERSION, String.valueOf(e.getMessage()));
            return;
        }
        welcome = next;
        credentials.welcome(next);
        view.welcome(next.player());
        commands.welcome(next);
        if (next.missedEffects()) {
            news.add(plan.onMissedEffects);
        }
    }

    private void update(ServerMessage.Update update) {
        boolean changed = view.update(
                update.ops(), update.gameMicros(), requireNonNull(welcome).schema());
        if (view.isSynced()) {
            become(Status.PLAYING);
        }
        for (Op op : update.ops()) {
            if (op instanceof Op.Applied applied) {
                commands.applied(applied.number());
            } else if (op instanceof Op.Refused refused) {
                commands.refused(refused);
            } else if (op instanceof Op.Effect effect) {
                effects.add(effect);
            } else if (op instanceof Op.Retracted retracted) {
                effects.retract(retracted.id());
            } else if (op instanceof Op.Final last) {
                commands.finalized(last.number());
                effects.retractBefore(last.micros());
                credentials.finalized(last.micros());
            }
        }
        commands.announceApplied();
        if (changed) {
            news.add(plan.onUpdate);
        }
    }

    private void dismissed(ServerMessage.Closed closed, long nowMicros) {
        Farewell reason = closed.reason();
        if (reason.isTemporary()) {
            connectionManager.lose(describe(closed), reason == Farewell.UNAVAILABLE, nowMicros);
        } else if ((reason == Farewell.ROOM_FULL || reason == Farewell.ROOM_EXISTS) && credentials.pickAgain()) {
            commands.abandon();
            effects.retractBefore(Long.MAX_VALUE);
            connectionManager.lose(describe(closed), false, nowMicros);
        } else {
            end(reason, closed.detail());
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
        commands.disconnect();
        if (leaving) {
            end(Farewell.LEFT, "");
        } else {
            become(Status.CONNECTING);
        }
    }

    private void end(Farewell reason, String detail) {
        if (ending == null) {
            ending = new ServerMessage.Closed(reason, detail);
            connectionManager.stop();
            commands.abandon();
            commands.close();
            become(Status.ENDED);
        }
    }

    private void become(Status next) {
        if (status != next) {
            status = next;
            news.add(() -> plan.onStatus.accept(next));
        }
    }

    private long interpolationMicros() {
        return Math.max(MIN_INTERPOLATION_MICROS, welcome == null ? 0 : 2 * welcome.updateMicros());
    }

    private static String describe(ServerMessage.Closed closed) {
        return closed.detail().isEmpty() ? closed.reason().name() : closed.detail();
    }
}
