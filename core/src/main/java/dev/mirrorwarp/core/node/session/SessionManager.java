package dev.mirrorwarp.core.node.session;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.DedupState;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.link.clock.Stamper;
import dev.mirrorwarp.core.room.CommandIntake;
import dev.mirrorwarp.core.room.Origin;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.core.room.view.Views;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.core.rules.StateReader;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import java.util.random.RandomGenerator;

/** The clients of one mirror: reads their messages, seats them, and dismisses them. */
public final class SessionManager {
    private static final long SAVINGS_MICROS = 2_000_000;

    /** How many times the rate limit a client may have refused before it is dismissed. */
    private static final int FLOOD_FACTOR = 10;

    private final String mirror;
    private final long life;
    private SessionSettings hosting;
    private final GameRules rules;
    private final Timeline timeline;
    private final Stamper stamper;
    private final CommandIntake intake;
    private final RandomGenerator entropy;
    private final Views views;
    private final SessionUpdater halls;
    private final RoomPicker directory;
    private NoticeLog recent = new NoticeLog(0);
    private final Set<Client> clients = new LinkedHashSet<>();

    /** {@code failures} hears of a game's audience or interest function that throws. */
    public SessionManager(
            String mirror,
            long life,
            SessionSettings hosting,
            GameRules rules,
            Timeline timeline,
            Stamper stamper,
            CommandIntake intake,
            RandomGenerator entropy,
            BiConsumer<String, Exception> failures) {
        this.mirror = mirror;
        this.life = life;
        this.hosting = hosting;
        this.rules = rules;
        this.timeline = timeline;
        this.stamper = stamper;
        this.intake = intake;
        this.entropy = entropy;
        views = new Views(rules, timeline, failures);
        halls = new SessionUpdater(rules, timeline, views, hosting.updateMicros(), this::dismiss);
        directory = new RoomPicker(rules, timeline);
    }

    /** The mirror is active from this game time on, and knows nothing of the fate of commands before it. */
    public void begin(long micros) {
        recent = new NoticeLog(micros);
    }

    /** Takes new addresses and limits for the clients that come from now on. */
    public void rehost(SessionSettings hosting) {
        this.hosting = hosting;
    }

    /** Starts the grace period of every player whose home is gone, since that home cannot. */
    public void vacate(LongPredicate isGone) {
        for (String room : List.copyOf(directory.rooms())) {
            new StateReader(rules, timeline.present(room))
                    .scan(RoomLifecycle.SEATS)
                    .forEach((player, seat) -> {
                        if (!seat.away() && isGone.test(seat.connection().home())) {
                            intake.force(
                                    new Origin(room, player, null, 0),
                                    Header.UNNUMBERED,
                                    new RoomLifecycle.Away(seat.connection().id()));
                        }
                    });
        }
    }

    public Client open(ClientSocket socket) {
        Client client = new Client(socket);
        clients.add(client);
        return client;
    }

    public void receive(Client client, Bytes bytes) {
        try {
            if (!client.closed) {
                receive(client, ClientMessage.decode(bytes));
            }
        } catch (MalformedException e) {
            dismiss(client, Farewell.BAD_MESSAGE, String.valueOf(e.getMessage()));
        }
    }

    private void receive(Client client, ClientMessage message) {
        long now = stamper.micros();
        long cost = 1_000_000 / hosting.commandsPerSecond();
        Session session = client.session;
        boolean spared =
                message instanceof ClientMessage.Command command && session != null && session.isResent(command);
        boolean withinRate = spared || client.rate.spend(cost, SAVINGS_MICROS, now);
        if (!withinRate && !client.excess.spend(cost / FLOOD_FACTOR, SAVINGS_MICROS, now)) {
            dismiss(client, Farewell.FLOODING, "the limit is " + hosting.commandsPerSecond() + " messages a second");
        } else if (message instanceof ClientMessage.Ping ping) {
            if (client.socket.isWritable()) {
                client.socket.send(new ServerMessage.Pong(ping.echo(), now).encode());
            }
        } else if (message instanceof ClientMessage.OtherVersion other) {
            dismiss(
                    client,
                    Farewell.WRONG_VERSION,
                    "this mirror speaks version " + ClientMessage.VERSION + ", not " + other.version());
        } else if (message instanceof ClientMessage.Join join && client.join == null) {
            if (join.room().length() > Command.MAX_ROOM_LENGTH) {
                throw new MalformedException("a room's name has at most " + Command.MAX_ROOM_LENGTH + " characters");
            }
            client.join = join;
            client.socket.authenticate(join.token());
        } else if (session == null || message instanceof ClientMessage.Join) {
            throw new MalformedException("a client joins once, and waits for its welcome");
        } else if (halls.isReplaced(session)) {
            dismiss(client, Farewell.REPLACED, "");
        } else {
            play(session, message, withinRate);
        }
    }

    private void play(Session session, ClientMessage message, boolean withinRate) {
        if (message instanceof ClientMessage.Command command) {
            session.receive(command, withinRate, stamper.micros());
        } else {
            session.leaving = true;
            session.drain();
        }
        halls.stir(session.origin.room());
        if (session.isSwamped()) {
            dismiss(session.client, Farewell.UNAVAILABLE, "the mesh is overloaded");
        }
    }

    /**
     * Seats a client whose token was good.
     *
     * @param token what it should present next time, or nothing if that is as before
     */
    public void admit(Client client, PlayerId player, String token) {
        ClientMessage.Join join = client.join;
        if (client.closed || join == null || client.session != null) {
            return;
        }
        String room = join.room().isEmpty() ? directory.pick(player, join.mode()) : join.room();
        boolean mayCreate = join.mode() != ClientMessage.Mode.JOIN;
        Session older = halls.find(room, player);
        if (!intake.isOpen()) {
            dismiss(client, Farewell.UNAVAILABLE, "the mesh is overloaded");
        } else if (mayCreate
                && directory.rooms().size() >= hosting.maxRooms()
                && !directory.rooms().contains(room)) {
            dismiss(client, Farewell.TOO_MANY_ROOMS, "the limit is " + hosting.maxRooms());
        } else if (older != null
                && older.connection.client() == join.client()
                && older.connection.attempt() > join.attempt()) {
            dismiss(client, Farewell.REPLACED, RoomLifecycle.OUTDATED);
        } else {
            if (older != null) {
                dismiss(older.client, Farewell.REPLACED, "");
            }
            seat(client, join, room, player, token);
        }
    }

    private void seat(Client client, ClientMessage.Join join, String room, PlayerId player, String token) {
        long now = stamper.micros();
        ClientMessage.Resume resume = join.resume() == null ? new ClientMessage.Resume(now, 0) : join.resume();
        RoomSessions hall = halls.open(room);
        RoomLifecycle.Connection connection =
                new RoomLifecycle.Connection(join.client(), join.attempt(), entropy.nextLong(), life);
        // After a restart of the whole mesh, game time may be behind what the client has seen.
        long since = Math.min(now, resume.finalMicros());
        long seated = directory
                .seat(room, player)
                .map(RoomLifecycle.Seat::sinceMicros)
                .orElse(now);
        UpdateStream feed = new UpdateStream(client.socket, hall.view.watch(player), since, seated);
        Session session = new Session(
                client,
                hall,
                new Origin(room, player, hall.view, now),
                connection,
                feed,
                resume.lastSent(),
                rules,
                intake);
        client.session = session;
        hall.sessions.put(player, session);

        List<Notice> missed = recent.since(since, room, player);
        if (missed != null) {
            feed.resume(missed);
        }
        RoomLifecycle.Join command = new RoomLifecycle.Join(
                connection, join.mode() != ClientMessage.Mode.CREATE, join.mode() != ClientMessage.Mode.JOIN);
        CommandIntake.Stamped joined = intake.force(session.origin, Header.UNNUMBERED, command);
        RuleResult result = requireNonNull(joined.result());
        if (!halls.dismissUnlessJoined(session, result.outcome(), result.cause())) {
            return;
        }
        halls.awaitJoin(session, joined.stamp());

        long unknown = missed == null
                ? DedupState.of(timeline.finalState(room).read(session.standing))
                        .number()
                : 0;
        if (now - since > RoomLifecycle.RESUMPTION.toNanos() / 1_000) {
            unknown = resume.lastSent();
        }
        long applied =
                DedupState.of(timeline.present(room).read(session.standing)).number();
        // Another client of this player may have sent commands since this one's last, which this mirror may not know
        // yet.
        long next = 1 + Math.max(resume.lastSent(), Math.max(now, applied));
        client.socket.send(new ServerMessage.Welcome(
                        player,
                        room,
                        token,
                        mirror,
                        hosting.addresses(),
                        now,
                        hosting.updateMicros(),
                        since,
                        next,
                        unknown,
                        missed == null || since < seated,
                        views.schema())
                .encode());
    }

    /** Says why, and closes the connection. */
    public void dismiss(Client client, Farewell reason, String detail) {
        if (!client.closed) {
            client.socket.send(new ServerMessage.Closed(reason, Notice.readable(detail)).encode());
            client.socket.close();
            closed(client);
        }
    }

    public void dismissAll(Farewell reason, String detail) {
        List.copyOf(clients).forEach(client -> dismiss(client, reason, detail));
    }

    /** A connection has ended. */
    public void closed(Client client) {
        client.closed = true;
        Session session = client.session;
        if (clients.remove(client) && session != null) {
            halls.remove(session);
            session.end();
        }
    }

    public void touched(String room, Key key) {
        if (key.table() == Key.OCCUPANCY) {
            directory.touch(room);
        }
        halls.touch(room, key, false);
    }

    public void tentative(EmittedEffect effect) {
        if (!views.isFinalOnly(effect)) {
            halls.tell(effect.room(), () -> Notice.of(effect, Op.Stage.TENTATIVE));
        }
    }

    public void retracted(EmittedEffect effect) {
        if (!views.isFinalOnly(effect)) {
            halls.tell(effect.room(), () -> Notice.of(effect, new Op.Retracted(effect.id())));
        }
    }

    public void finalized(Cut cut) {
        List<Notice> notices = Notice.of(cut);
        recent.add(Cuts.micros(cut.number()), notices);
        notices.forEach(notice -> halls.tell(notice.room(), () -> notice));
        halls.finalized(cut);
        directory.refresh();
    }

    /** Sends the updates that are due. */
    public void flush() {
        halls.update(stamper.micros());
    }

    /** The game time at which there is next something to send. */
    public long deadlineMicros() {
        return halls.deadlineMicros();
    }

    public int count() {
        return clients.size();
    }

    public int roomCount() {
        return directory.rooms().size();
    }
}
