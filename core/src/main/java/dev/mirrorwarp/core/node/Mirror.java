package dev.mirrorwarp.core.node;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.link.Network;
import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.core.link.clock.MeshClock;
import dev.mirrorwarp.core.node.membership.Incarnation;
import dev.mirrorwarp.core.node.membership.Membership;
import dev.mirrorwarp.core.node.membership.MeshView;
import dev.mirrorwarp.core.node.session.Client;
import dev.mirrorwarp.core.node.session.ClientSocket;
import dev.mirrorwarp.core.node.session.Command;
import dev.mirrorwarp.core.node.session.ServerCommand;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.ServerCommands;
import dev.mirrorwarp.core.rules.StateReader;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.WorldStore;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.Farewell;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One mirror, without its I/O. A driver feeds it datagrams and commands, lets it {@link #work} for a while, calls {@link
 * #flush}, and does so again within {@link #idleMicros}. One thread does all of this. After an {@link Error} from any call,
 * the driver stops it; a {@link Halt} has a message for the operator.
 *
 * <p>Every call takes a reading of the driver's monotonic clock, in microseconds since the driver started.
 */
public final class Mirror {
    /**
     * What a mirror is started with.
     *
     * @param meshSecret the same on every mirror, and known to nobody else
     */
    public record Setup(Game game, Roster roster, Secret meshSecret, Settings settings, Disk disk, Listener listener) {}

    private final Counters counters = new Counters();
    private final GameRules rules;
    private final MeshClock clock;
    private final Membership membership;
    private final NodeContext surroundings;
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
        rules = new GameRules(setup.game, this::worldSecret);
        clock = new MeshClock(nowMicros, counters);
        WorldStore store = new WorldStore(setup.disk, roster.name(), rules, entropy);
        Links.Credentials credentials =
                new Links.Credentials(roster, rules.title(), rules.fingerprint(), setup.meshSecret);
        membership =
                new Membership(credentials, rules, clock, store, this::newEngine, setup.listener, entropy, counters);
        surroundings = new NodeContext(
                roster,
                rules,
                clock,
                membership.links(),
                store,
                () -> settings,
                new GuardedListener(setup.listener),
                entropy,
                counters);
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
     * Takes in a command that needs no seat. If it is accepted, it has run by the time this returns.
     *
     * @throws IllegalArgumentException if the game does not declare its type, or it holds a null or broken text
     */
    public Verdict submit(Command command, long nowMicros) {
        Verdict verdict = advance(nowMicros).submit(command);
        if (verdict == Verdict.OVERLOADED) {
            counters.add(Counter.OVERLOADED);
        }
        return verdict;
    }

    /**
     * Takes in a command from the game's backend. Its {@link #answer} comes with a final cut. If none comes, the event was lost
     * with this mirror's place in the mesh, and it is safe to submit it again, here or anywhere.
     *
     * @throws IllegalArgumentException if the game does not declare it as a server command
     */
    public Verdict submit(ServerCommand order, long nowMicros) {
        return advance(nowMicros).submit(order);
    }

    /**
     * What became of an order, once that is final.
     *
     * @throws IllegalArgumentException if its key was used for another command
     */
    public Optional<ServerCommands.Answer> answer(ServerCommand order) {
        Optional<ServerCommands.Answer> answer = isServing()
                ? finalState(order.room()).find(ServerCommands.ANSWERS, new PlayerId(order.key()))
                : Optional.empty();
        if (answer.isPresent() && answer.get().digest() != ServerCommands.digestOf(order.command(), rules)) {
            throw new IllegalArgumentException("the idempotency key was used for another command");
        }
        return answer;
    }

    /** A client has connected. */
    public Client open(ClientSocket socket, long nowMicros) {
        Engine current = advance(nowMicros);
        Client client = current.clients.open(socket);
        if (!current.isServing()) {
            current.clients.dismiss(client, Farewell.UNAVAILABLE, "the mirror is not in the mesh");
        }
        return client;
    }

    /** Takes in a client's message. A bad one ends that client's connection. */
    public void receive(Client client, Bytes message, long nowMicros) {
        advance(nowMicros).clients.receive(client, message);
    }

    /**
     * Answers {@link ClientSocket#authenticate}: the client is this player.
     *
     * @param token what it should present next time, or nothing if that is as before
     */
    public void admit(Client client, PlayerId player, String token, long nowMicros) {
        advance(nowMicros).clients.admit(client, player, token);
    }

    /** Tells a client why, and closes its connection. */
    public void dismiss(Client client, Farewell reason, String detail, long nowMicros) {
        advance(nowMicros).clients.dismiss(client, reason, detail);
    }

    /** A client's connection has ended. */
    public void closed(Client client, long nowMicros) {
        advance(nowMicros).clients.closed(client);
    }

    /** Does the oldest piece of work, which as a rule runs one event. Returns false if there was none. */
    public boolean work(long nowMicros) {
        return advance(nowMicros).work() || membership.work();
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
        settings = settings.with(settings.hosting().with(addresses));
        engine().clients.rehost(settings.hosting());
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
        return engine().timeline().lastFinal();
    }

    /** A room at {@link #lastFinal}, until the next call. */
    public StateReader finalState(String room) {
        return new StateReader(rules, engine().timeline().finalState(room));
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
        return engine().clients.count();
    }

    /** How many rooms the world has. */
    public int roomCount() {
        return engine().clients.roomCount();
    }

    public Counters counters() {
        return counters;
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

    private Incarnation newEngine(long life, Consumer<Cut> onFinal, Consumer<String> onDivergence) {
        engine = new Engine(surroundings, life, onFinal, onDivergence);
        return engine;
    }
}
