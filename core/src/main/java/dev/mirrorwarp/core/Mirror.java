package dev.mirrorwarp.core;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.clock.MeshClock;
import dev.mirrorwarp.core.clock.Stamper;
import dev.mirrorwarp.core.event.Effect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.link.Network;
import dev.mirrorwarp.core.membership.Finality;
import dev.mirrorwarp.core.membership.Roster;
import dev.mirrorwarp.core.players.Admission;
import dev.mirrorwarp.core.players.Client;
import dev.mirrorwarp.core.players.Clients;
import dev.mirrorwarp.core.players.Command;
import dev.mirrorwarp.core.players.Intake;
import dev.mirrorwarp.core.players.Socket;
import dev.mirrorwarp.core.players.Verdict;
import dev.mirrorwarp.core.rules.Rulebook;
import dev.mirrorwarp.core.shedding.Backlog;
import dev.mirrorwarp.core.timeline.Cut;
import dev.mirrorwarp.core.timeline.Observer;
import dev.mirrorwarp.core.timeline.Timeline;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.protocol.Farewell;
import java.util.random.RandomGenerator;

/**
 * One mirror, without its I/O. A driver feeds it datagrams and commands, lets it {@link #work} for a while, calls {@link
 * #flush}, and does so again within {@link #idleMicros}. One thread does all of this.
 *
 * <p>Every call takes a reading of the driver's monotonic clock, in microseconds since the driver started.
 */
public final class Mirror {
    private final Listener listener;
    private final Counters counters = new Counters();
    private final Rulebook rules;
    private final MeshClock clock;
    private final Stamper stamper;
    private final Timeline timeline;
    private final Backlog backlog;
    private final Finality finality;
    private final Arrivals arrivals;
    private final Links links;
    private final Scheduler scheduler;
    private final Intake intake;
    private final Clients clients;
    private final RandomGenerator entropy;
    private Settings settings;
    private boolean flushed;

    /**
     * Makes a mirror with an empty world.
     *
     * @param meshSecret the same on every mirror, and known to nobody else
     * @param entropy unpredictable in production, since the links' keys depend on it
     */
    public Mirror(
            Game game,
            Roster roster,
            Secret meshSecret,
            Settings settings,
            Listener listener,
            RandomGenerator entropy,
            long nowMicros) {
        this.listener = listener;
        this.settings = settings;
        this.entropy = entropy;
        rules = new Rulebook(game, worldSecret(meshSecret));
        clock = new MeshClock(nowMicros, roster.self() == 0, counters);
        stamper = new Stamper(roster.self(), clock);
        timeline = new Timeline(
                rules,
                () -> this.settings.scheme(),
                settings.deadlineMicros(),
                stamper::micros,
                this::fetch,
                new Tee(),
                counters);
        backlog = new Backlog(
                settings.shedding().start(settings.deadlineMicros(), entropy), timeline, listener::healed, counters);
        finality = new Finality(roster, timeline, listener::diverged);
        arrivals = new Arrivals(stamper, backlog, finality, counters);
        links = new Links(
                new Links.Credentials(roster, rules.title(), rules.fingerprint(), meshSecret),
                () -> this.settings.scheme().usesPlaceholders(),
                clock,
                arrivals,
                listener::refusedPeer,
                entropy,
                counters);
        scheduler = new Scheduler(
                timeline, backlog, stamper, () -> Math.min(links.completeBeforeMicros(), arrivals.clearBeforeMicros()));
        intake = new Intake(
                rules,
                new Admission(timeline, backlog, links),
                stamper,
                timeline,
                links.outbox(),
                listener::stamped,
                listener::failed);
        clients = new Clients(roster, settings.hosting(), rules, timeline, stamper, intake, entropy, listener::failed);
    }

    /** The secret from which a world's random numbers derive. */
    public static Secret worldSecret(Secret meshSecret) {
        return meshSecret.derive("world");
    }

    /** Takes in a datagram from anyone, and does not keep the array. A bad datagram is counted and dropped. */
    public void receive(byte[] datagram, int length, long nowMicros) {
        advance(nowMicros);
        links.receive(datagram, length);
    }

    /**
     * Takes in a command. If it is accepted, it has run by the time this returns.
     *
     * @throws IllegalArgumentException if the game does not declare its type, or it holds a null or broken text
     */
    public Verdict submit(Command command, long nowMicros) {
        advance(nowMicros);
        Verdict verdict = clock.isRunning() ? intake.submit(command) : Verdict.STARTING;
        if (verdict == Verdict.OVERLOADED) {
            counters.add(Counter.OVERLOADED);
        }
        return verdict;
    }

    /** A client has connected. */
    public Client open(Socket socket, long nowMicros) {
        advance(nowMicros);
        Client client = clients.open(socket);
        if (!clock.isRunning()) {
            clients.dismiss(client, Farewell.UNAVAILABLE, "the mirror is waiting for its peers");
        }
        return client;
    }

    /** Takes in a client's message. A bad one ends that client's connection. */
    public void receive(Client client, Bytes message, long nowMicros) {
        advance(nowMicros);
        clients.receive(client, message);
    }

    /**
     * Answers {@link Socket#authenticate}: the client is this player.
     *
     * @param token what it should present next time, or nothing if that is as before
     */
    public void admit(Client client, PlayerId player, String token, long nowMicros) {
        advance(nowMicros);
        clients.admit(client, player, token);
    }

    /** Tells a client why, and closes its connection. */
    public void dismiss(Client client, Farewell reason, String detail, long nowMicros) {
        advance(nowMicros);
        clients.dismiss(client, reason, detail);
    }

    /** A client's connection has ended. */
    public void closed(Client client, long nowMicros) {
        advance(nowMicros);
        clients.closed(client);
    }

    /** Does the oldest piece of work, which as a rule runs one event. Returns false if there was none. */
    public boolean work(long nowMicros) {
        advance(nowMicros);
        return scheduler.work();
    }

    /** Settles and finalizes what it can, and sends what is due. */
    public void flush(long nowMicros, Network network) {
        advance(nowMicros);
        do {
            scheduler.settle();
        } while (finalizeCuts());
        clients.flush();
        links.flush(stamper.micros(), finality.progress(), backlog.size(), network);
        flushed = true;
    }

    /** How long after the last call it next needs to work and flush. Never more than a cut's interval. */
    public long idleMicros() {
        long game = Math.min(scheduler.idleMicros(), stamper.microsUntil(clients.deadlineMicros()));
        return flushed ? Math.max(0, Math.min(game, links.deadlineMicros() - clock.localMicros())) : 0;
    }

    /** Switches to these settings' scheme and policy, in the middle of play. */
    public void reconfigure(Settings settings) {
        this.settings = this.settings.with(settings.scheme()).with(settings.shedding());
        backlog.use(settings.shedding().start(this.settings.deadlineMicros(), entropy));
    }

    /** Whether all mirrors are up, and this one's clock agrees with theirs. */
    public boolean isInSync() {
        return clock.agrees();
    }

    /** Game time, as of the last call. */
    public long gameMicros() {
        return stamper.micros();
    }

    public Rulebook rules() {
        return rules;
    }

    public Counters counters() {
        return counters;
    }

    /** How many events and keys it holds in memory. */
    public int size() {
        return timeline.size() + links.outbox().size();
    }

    private void advance(long nowMicros) {
        flushed = false;
        clock.advance(nowMicros);
        arrivals.release();
    }

    private boolean finalizeCuts() {
        long target = finality.finalCut();
        if (target <= timeline.lastFinal().number()) {
            return false;
        }
        while (timeline.lastFinal().number() < target) {
            Cut cut = timeline.finalizeNext();
            listener.finalized(cut, stamper.micros());
            clients.finalized(cut);
        }
        links.dropThrough(target);
        return true;
    }

    private void fetch(Stamp stamp) {
        links.fetch(stamp);
    }

    /** Passes what the timeline does to the clients and the listener. */
    private final class Tee implements Observer {
        @Override
        public void ran(Stamp stamp, long delayMicros, boolean readState) {
            listener.ran(stamp, delayMicros, readState);
        }

        @Override
        public void touched(String room, Key key) {
            clients.touched(room, key);
        }

        @Override
        public void tentative(Effect effect) {
            clients.tentative(effect);
            listener.tentative(effect);
        }

        @Override
        public void retracted(Effect effect) {
            clients.retracted(effect);
            listener.retracted(effect);
        }
    }
}
