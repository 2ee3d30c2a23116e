package dev.mirrorwarp.core.node;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.link.Network;
import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.core.link.clock.MeshClock;
import dev.mirrorwarp.core.node.membership.Incarnation;
import dev.mirrorwarp.core.node.membership.Membership;
import dev.mirrorwarp.core.node.membership.MeshView;
import dev.mirrorwarp.core.node.profile.Profiler;
import dev.mirrorwarp.core.node.scheduling.RoomHandle;
import dev.mirrorwarp.core.node.scheduling.Shard;
import dev.mirrorwarp.core.node.session.Client;
import dev.mirrorwarp.core.node.session.ClientSocket;
import dev.mirrorwarp.core.node.session.Identity;
import dev.mirrorwarp.core.node.session.RoomChannel;
import dev.mirrorwarp.core.room.Origin;
import dev.mirrorwarp.core.room.PendingCommand;
import dev.mirrorwarp.core.rules.Forwarding;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Placement;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.core.rules.RoomHealth;
import dev.mirrorwarp.core.rules.ServerCommands;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.FinalSnapshot;
import dev.mirrorwarp.core.store.WorldStore;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One mirror, without its I/O. A driver feeds it datagrams and commands, lets it {@link #work}, calls {@link #flush}, and does
 * so again within {@link #idleMicros}. One thread does all of this. After an {@link Error} from any call, the driver stops it; a
 * {@link Halt} has a message for the operator.
 *
 * <p>That thread runs none of the game's rules. It puts rooms' turns on the {@linkplain #shards shards}, and the driver works
 * through those on whichever threads it likes.
 *
 * <p>Every call takes a reading of the driver's monotonic clock, in microseconds since the driver started.
 */
public final class Mirror {
    /**
     * What a mirror is started with.
     *
     * @param meshSecret the same on every mirror, and known to nobody else
     */
    public record Setup(
            Game game,
            Roster roster,
            Secret meshSecret,
            Settings settings,
            Disk disk,
            Listener listener,
            Placement placement) {
        /** For a game's only mesh. */
        public Setup(Game game, Roster roster, Secret meshSecret, Settings settings, Disk disk, Listener listener) {
            this(game, roster, meshSecret, settings, disk, listener, Placement.ALONE);
        }
    }

    private final Counters counters = new Counters();
    private final GameRules rules;
    private final MeshClock clock;
    private final Membership membership;
    private final WorldStore store;
    private final List<Shard> shards;
    private final NodeContext context;
    private Settings settings;
    private @Nullable Engine engine;
    private boolean flushed;

    /**
     * Makes a mirror, which founds, joins or resumes a world as its disk and its peers require.
     *
     * @param entropy unpredictable in production, since the links' keys depend on it
     */
    public Mirror(Setup setup, RandomGenerator entropy, long nowMicros) {
        Roster roster = setup.roster;
        settings = setup.settings;
        rules = new GameRules(setup.game, setup.placement, this::worldSecret);
        clock = new MeshClock(nowMicros, counters);
        shards = Stream.generate(Shard::new).limit(settings.rooms().shards()).toList();
        store = new WorldStore(setup.disk, roster.name(), rules, entropy);
        Links.Credentials credentials =
                new Links.Credentials(roster, rules.title(), rules.fingerprint(), setup.meshSecret);
        membership =
                new Membership(credentials, rules, clock, store, this::newEngine, setup.listener, entropy, counters);
        context = new NodeContext(
                roster,
                rules,
                clock,
                membership.links(),
                store,
                () -> requireNonNull(membership.config()).founding().world(),
                shards,
                membership::hurry,
                () -> settings,
                new GuardedListener(setup.listener),
                entropy,
                counters,
                new Profiler(clock::localMicros));
        membership.begin();
    }

    /**
     * Takes in a datagram from anyone, and does not keep the array. A bad datagram is counted and dropped.
     *
     * @return a datagram to send back to where this one came from, or null
     */
    public byte @Nullable [] receive(byte[] datagram, int length, long nowMicros) {
        advance(nowMicros);
        return membership.links().receive(datagram, length);
    }

    /**
     * Takes in a command that needs no seat. If it is accepted, its room checks and runs it in its next turn.
     *
     * @param onDone hears what the room made of it, if it is accepted
     * @throws IllegalArgumentException if the game does not declare its type, or it holds a null or broken text
     */
    public Verdict submit(Command command, Consumer<Verdict> onDone, long nowMicros) {
        PendingCommand pending = PendingCommand.of(
                rules,
                Origin.unseated(command.player()),
                command.number(),
                command.value(),
                PendingCommand.Kind.CHECKED);
        return advance(nowMicros).submit(command.room(), pending.onDone(done -> onDone.accept(done.verdict())));
    }

    public Verdict submit(Command command, long nowMicros) {
        return submit(command, verdict -> {}, nowMicros);
    }

    /**
     * Takes in a command from the game's backend. Its {@link #answer} comes with a final cut. If none comes, the event was lost
     * with this mirror's place in the mesh, and it is safe to submit it again, here or anywhere.
     *
     * @throws IllegalArgumentException if the game does not declare it as a server command, or its room is another mesh's
     */
    public Verdict submit(ServerCommand command, long nowMicros) {
        int type = rules.commands().numberOf(command.command());
        if (!rules.isForBackend(type)) {
            throw new IllegalArgumentException(rules.commands().nameOf(type) + " is not a server command");
        }
        elsewhere(command).ifPresent(mesh -> {
            throw new IllegalArgumentException("room \"" + command.room() + "\" belongs to mesh " + mesh);
        });
        Origin key = Origin.unseated(new PlayerId(command.key()));
        Record value = command.command() instanceof Quarantine.Release
                ? new Quarantine.Release(engine().cuts().lastSettled().number())
                : command.command();
        return advance(nowMicros)
                .submit(
                        command.room(),
                        PendingCommand.of(rules, key, Header.UNNUMBERED, value, PendingCommand.Kind.CHECKED));
    }

    /** The other mesh to which a server command has to go, if any. A room that a change of the list has left here can still be deleted. */
    public Optional<String> elsewhere(ServerCommand command) {
        return rules.placement()
                .elsewhere(command.room())
                .filter(mesh -> !ServerCommands.isForOperators(command.command().getClass())
                        || !store.index().summary(command.room()).exists());
    }

    /** Takes in a {@link Forwarding.Accept} or a {@link Forwarding.Confirm} about another mesh. Either is safe to submit again. */
    public Verdict forward(String mesh, Record command, long nowMicros) {
        Origin origin = Origin.unseated(new PlayerId(context.roster().name()));
        return advance(nowMicros)
                .submit(
                        Forwarding.roomFor(mesh),
                        PendingCommand.of(rules, origin, Header.UNNUMBERED, command, PendingCommand.Kind.CHECKED));
    }

    /**
     * What became of a server command, once that is final.
     *
     * @throws IllegalArgumentException if its key was used for another command
     * @throws IllegalStateException if there is no answer, and none can come while its room is quarantined
     */
    public Optional<ServerCommands.Answer> answer(ServerCommand command) {
        if (!isServing()) {
            return Optional.empty();
        }
        try (FinalSnapshot world = snapshot()) {
            Optional<ServerCommands.Answer> answer =
                    world.state(command.room()).find(ServerCommands.ANSWERS, new PlayerId(command.key()));
            if (answer.isPresent() && answer.get().digest() != ServerCommands.digestOf(command.command(), rules)) {
                throw new IllegalArgumentException("the idempotency key was used for another command, or for this one"
                        + " before an upgrade changed its record. The outcome of that was "
                        + answer.get().outcome());
            }
            if (answer.isEmpty()
                    && store.index().quarantinedCount() > 0
                    && !ServerCommands.isForOperators(command.command().getClass())
                    && RoomHealth.in(world.rows(command.room())).isQuarantined()) {
                throw new IllegalStateException(Quarantine.REASON);
            }
            return answer;
        }
    }

    /** A client has connected. */
    public Client open(ClientSocket socket, long nowMicros) {
        Engine current = advance(nowMicros);
        Client client = current.sessions.open(socket);
        if (!current.isServing()) {
            current.sessions.dismiss(client, Farewell.UNAVAILABLE, "the mirror is not in the mesh");
        }
        return client;
    }

    /** Takes in a client's message. A bad one ends its channel, or that client's connection. */
    public void receive(Client client, Bytes message, long nowMicros) {
        advance(nowMicros).sessions.receive(client, message);
    }

    /** Takes in a datagram that has come by a client's ticket. A bad one ends that client's connection. */
    public void receiveDatagram(Client client, Bytes datagram, long nowMicros) {
        advance(nowMicros).sessions.receiveDatagram(client, datagram);
    }

    /** Answers {@link ClientSocket#requestTicket}. */
    public void grant(Client client, ServerMessage.Ticket ticket, long nowMicros) {
        advance(nowMicros).sessions.grant(client, ticket);
    }

    /** Answers {@link ClientSocket#authenticate}: the token is good. */
    public void admit(RoomChannel channel, Identity identity, long nowMicros) {
        advance(nowMicros).sessions.admit(channel, identity);
    }

    /** Tells a client why, and ends one of its channels. */
    public void dismiss(RoomChannel channel, Farewell reason, String detail, long nowMicros) {
        advance(nowMicros).sessions.dismiss(channel, reason, detail);
    }

    /** Tells a client why, and closes its connection. */
    public void dismiss(Client client, Farewell reason, String detail, long nowMicros) {
        advance(nowMicros).sessions.dismiss(client, reason, detail);
    }

    /** A client's connection has ended. */
    public void closed(Client client, long nowMicros) {
        advance(nowMicros).sessions.closed(client);
    }

    /** Takes in the turns that rooms have ended and hands out new ones, or reads a page of a world. Returns false if there was nothing to do. */
    public boolean work(long nowMicros) {
        return advance(nowMicros).work() || membership.work();
    }

    /** Only takes in the turns that rooms have ended, for a driver that has no thread free for more. */
    public void collect(long nowMicros) {
        advance(nowMicros).collect();
    }

    /** Where rooms wait for a thread. After a turn has ended, the driver lets the mirror {@link #work} again. */
    public List<Shard> shards() {
        return shards;
    }

    /** Settles and finalizes what it can, and sends what is due. */
    public void flush(long nowMicros, Network network) {
        advance(nowMicros);
        membership.flush();
        engine().flush();
        membership.links().flush(network);
        flushed = true;
    }

    /** How long after the last call it next needs to work and flush. Never more than 50 ms. */
    public long idleMicros() {
        if (!flushed) {
            return 0;
        }
        long deadline = Math.min(membership.deadlineMicros(), membership.links().deadlineMicros());
        return Math.max(0, Math.min(engine().idleMicros(), deadline - clock.localMicros()));
    }

    /** Switches to these settings' scheme and policy, in the middle of play. */
    public void reconfigure(Settings other) {
        settings = settings.with(other.scheme()).with(other.shedding());
        engine().reconfigure();
    }

    /** Changes the addresses at which clients that join are told to find the mesh. */
    public void recommend(List<String> addresses) {
        settings = settings.with(settings.sessions().with(addresses));
        engine().sessions.rehost(settings.sessions());
    }

    /** Says whether the disk is nearly full. While it is, guests' allowances are not renewed. */
    public void setDiskLow(boolean low) {
        engine().sessions.setDiskLow(low);
    }

    /** Says whether the driver knows of a problem, so that the status of any mirror shows that there is one. */
    public void setTroubled(boolean troubled) {
        membership.setTroubled(troubled);
    }

    /** Sends its clients elsewhere and leaves the epoch, so that the others need not wait to find it gone. */
    public void leave() {
        membership.leave();
        flushed = false;
    }

    /** Whether it has done what {@link #leave} asked. Without a leader that may never be, so do not wait for long. */
    public boolean hasLeft() {
        return membership.hasLeft();
    }

    /** Asks for a mirror to be removed from the mesh for good. {@link #view} shows when it has been. */
    public void retire(String name) {
        membership.retire(name);
    }

    /** Whether a request to {@link #retire} a mirror stands. It lapses if that mirror comes back with another disk. */
    public boolean isRetiring(String name) {
        return membership.isRetiring(name);
    }

    /** Whether it takes commands and clients. */
    public boolean isServing() {
        return engine().isServing();
    }

    /** Whether all mirrors are active, and this one serves, with a clock that agrees with theirs. */
    public boolean isInSync() {
        return isServing() && membership.isWhole() && clock.agrees();
    }

    public MeshView view() {
        return membership.view();
    }

    /** Whether no other mirror is active beside it. */
    public boolean isAlone() {
        return engine().isAlone();
    }

    /** The peers that are not silent, whether or not they are in the mesh yet. */
    public List<String> heard() {
        return membership.links().heard();
    }

    /** Game time, as of the last call. */
    public long gameMicros() {
        return engine().stamper.micros();
    }

    /** The last final cut that it holds. Only its number and hash mean anything. */
    public Cut lastFinal() {
        return engine().cuts().lastFinal();
    }

    /** Opens the world at {@link #lastFinal}, for any thread to read. Only for a mirror that is active. Close it soon. */
    public FinalSnapshot snapshot() {
        return store.snapshot();
    }

    /** Reads a room at {@link #lastFinal}, on this thread. */
    public <T> T read(String room, Function<State, T> reader) {
        try (FinalSnapshot world = snapshot()) {
            return reader.apply(world.state(room));
        }
    }

    /**
     * The secret from which the world's random numbers derive.
     *
     * @throws IllegalStateException before the mirror knows of a world
     */
    public Secret worldSecret() {
        ClusterConfig config = membership.config();
        if (config == null) {
            throw new IllegalStateException("there is no world yet");
        }
        return config.founding().worldSecret();
    }

    public GameRules rules() {
        return rules;
    }

    /** How many clients are connected. */
    public int clientCount() {
        return engine().sessions.count();
    }

    /** How many of those are sent their messages by datagram. */
    public int datagramClientCount() {
        return engine().sessions.countOnDatagrams();
    }

    /** How many rooms the world has at {@link #lastFinal}. */
    public long roomCount() {
        return store.index().roomCount();
    }

    /** How many rooms it has in memory. */
    public int awakeRoomCount() {
        return engine().rooms.all().size();
    }

    /** The names of those. */
    public List<String> awakeRooms() {
        return engine().rooms.all().stream().map(RoomHandle::name).toList();
    }

    public boolean isAwake(String room) {
        return engine().rooms.find(room) != null;
    }

    /** Whether its limits on rooms and memory let players bring another room into use. */
    public boolean takesMoreRooms() {
        return engine().rooms.hasMemory()
                && engine().rooms.inUse() < settings.rooms().maxRooms();
    }

    public long quarantinedRoomCount() {
        return store.index().quarantinedCount();
    }

    /** Some of the quarantined rooms, each with the cause. */
    public Map<String, String> quarantinedRooms(int limit) {
        Map<String, String> causes = new TreeMap<>();
        if (isServing() && quarantinedRoomCount() > 0) {
            // The index may not have the latest yet, but those rooms are still awake.
            Stream<String> awake = engine().rooms.all().stream()
                    .filter(room -> room.seats().quarantined())
                    .map(RoomHandle::name);
            try (FinalSnapshot world = snapshot()) {
                Stream.concat(awake, store.index().quarantined(limit).stream())
                        .distinct()
                        .limit(limit)
                        .forEach(room -> RoomHealth.in(world.rows(room))
                                .quarantine()
                                .ifPresent(cause -> causes.put(room, cause)));
            }
        }
        return causes;
    }

    public Counters counters() {
        return counters;
    }

    /** What its rules have cost, and what has made them run again. */
    public Profiler.Report profile() {
        return context.profiler().report();
    }

    /** How many events and keys it holds in memory. */
    public int size() {
        return engine().size();
    }

    private Engine advance(long nowMicros) {
        flushed = false;
        clock.advance(nowMicros);
        engine().advance();
        return engine();
    }

    private Engine engine() {
        return requireNonNull(engine);
    }

    private Incarnation newEngine(long incarnation, Consumer<Cut> onFinal, Consumer<String> onDivergence) {
        engine = new Engine(context, incarnation, onFinal, onDivergence);
        return engine;
    }
}
