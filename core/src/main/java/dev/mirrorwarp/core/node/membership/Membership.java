package dev.mirrorwarp.core.node.membership;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.cluster.Cliques;
import dev.mirrorwarp.core.cluster.ClusterCoordinator;
import dev.mirrorwarp.core.cluster.ControlMessage;
import dev.mirrorwarp.core.cluster.CutLog;
import dev.mirrorwarp.core.cluster.Gossip;
import dev.mirrorwarp.core.cluster.MirrorReport;
import dev.mirrorwarp.core.cluster.Pace;
import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Epoch;
import dev.mirrorwarp.core.cluster.config.Round;
import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.core.link.clock.MeshClock;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.store.CutCodec;
import dev.mirrorwarp.core.store.WorldStore;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A process's place in the mesh. It has one incarnation at a time, which is first in a {@link JoiningState} and then in an
 * {@link ActiveState}. When that ends, it forgets its world and joins again, exactly as after a restart.
 */
public final class Membership implements Links.Mailbox {
    /** Hears of this mirror's comings and goings. */
    public interface Events {
        /** It is active in an epoch. */
        default void entered(Epoch epoch) {}

        /** It is active no longer, and will copy the world anew. Its events that were not final are lost. */
        default void putOut(String reason) {}

        /** A peer's hash differs, so some rule is not deterministic. The minority will be put out. */
        default void diverged(String peer, long cut, String firstDifference) {}

        /** Another mirror was turned away. Each reason is given once. */
        default void refusedPeer(String reason) {}
    }

    private static final long TICK_MICROS = 50_000;

    /** While all is well. News has it tick at once, and a peer's pause ends the calm long before that is silence. */
    private static final long CALM_TICK_MICROS = 250_000;

    /** How long a member waits for a world that nobody is left to give. */
    private static final long ORPHAN_MICROS = 3_000_000;

    /** How long a mirror that is leaving waits for its own events to be final. */
    private static final long DRAIN_MICROS = 2_000_000;

    private final Roster roster;
    private final long rosterFingerprint;
    private final GameRules rules;
    private final MeshClock clock;
    private final WorldStore store;
    private final Incarnation.Factory incarnations;
    private final Events events;
    private final RandomGenerator entropy;
    private final Links links;
    private final Gossip gossip;
    private final ClusterCoordinator coordinator;
    private final DivergenceReporter divergences;
    private final DiskGuard diskGuard;
    private final RetireRequests retire = new RetireRequests();
    private final BackOff afterEviction = new BackOff(500_000, 16_000_000);

    /** A slow mirror shows that it still is only by holding the others up again. */
    private final BackOff afterLagging = new BackOff(10_000_000, 600_000_000);

    private long id;
    private @Nullable JoiningState joining;
    private @Nullable ActiveState active;
    private long begunMicros;
    private long nextTickMicros;
    private long suppliedMicros;
    private boolean inMajority;
    private boolean troubled;
    private List<Voter> lacking = List.of();
    private long leavingMicros = Long.MAX_VALUE;
    private boolean hasLeft;

    /** Call {@link #begin} before anything else. */
    public Membership(
            Links.Credentials credentials,
            GameRules rules,
            MeshClock clock,
            WorldStore store,
            Incarnation.Factory incarnations,
            Events events,
            RandomGenerator entropy,
            Counters counters) {
        this.roster = credentials.roster();
        rosterFingerprint = roster.fingerprint();
        this.rules = rules;
        this.clock = clock;
        this.store = store;
        this.incarnations = incarnations;
        this.events = events;
        this.entropy = entropy;
        links = new Links(
                credentials, rules.commands().all().size(), clock, this, events::refusedPeer, entropy, counters);
        gossip = new Gossip(links);
        coordinator = new ClusterCoordinator(roster, links, new DiskVoter(store), entropy);
        divergences = new DivergenceReporter(rules, links);
        diskGuard = new DiskGuard(store);
    }

    /** Begins an incarnation. */
    public void begin() {
        long incarnation = entropy.nextLong() | 1;
        id = incarnation;
        begunMicros = clock.localMicros();
        active = null;
        joining = new JoiningState(
                incarnation,
                () -> incarnations.create(incarnation, this::finalized, this::diverged),
                links,
                store,
                new CutCodec(rules),
                entropy);
    }

    public Links links() {
        return links;
    }

    public @Nullable ClusterConfig config() {
        return coordinator.config();
    }

    @Override
    public void receive(String peer, Bytes message) {
        ByteReader in = message.reader();
        ControlMessage kind = in.choice(ControlMessage.values());
        switch (kind) {
            case REPORT -> gossip.hear(peer, in);
            case CONFIG -> hear(Gossip.CONFIGS.read(in));
            case RAFT -> coordinator.receive(in.raw(in.remaining()));
            case WANT -> donate(peer, in.fixed64(), in.fixed64());
            case EVIDENCE -> examine(peer, in);
            default -> {
                if (joining != null) {
                    joining.receive(kind, in);
                }
            }
        }
        if (kind != ControlMessage.RAFT && kind != ControlMessage.ROWS) {
            nextTickMicros = 0;
        }
    }

    @Override
    public void renewed(String peer) {
        gossip.renewed(peer);
        nextTickMicros = 0;
        if (joining != null) {
            joining.renewed(peer);
        } else if (active != null) {
            active.renewed(peer);
        }
    }

    @Override
    public boolean isFull() {
        return store.isBehindCopy();
    }

    /** Has it tell its peers at once of something new in its report. */
    public void hurry() {
        nextTickMicros = 0;
    }

    public void setTroubled(boolean troubled) {
        this.troubled = troubled;
    }

    /** Does a piece of work, and returns false if there was none. */
    public boolean work() {
        return joining != null && joining.work();
    }

    /** Acts on what has been decided, and queues what there is to say. */
    public void flush() {
        long now = clock.localMicros();
        if (now >= coordinator.deadlineMicros()) {
            ClusterConfig before = config();
            coordinator.run(now);
            nextTickMicros = Objects.equals(before, config()) ? nextTickMicros : 0;
        }
        if (now >= nextTickMicros) {
            nextTickMicros = now + TICK_MICROS;
            tick(now);
        }
        if (active != null) {
            active.flush();
        }
    }

    public long deadlineMicros() {
        return joining != null && joining.hasWork() ? 0 : Math.min(nextTickMicros, coordinator.deadlineMicros());
    }

    /** Takes no more commands, lets its own events become final, and asks to be left out of the next epoch. */
    public void leave() {
        leavingMicros = Math.min(leavingMicros, clock.localMicros());
        nextTickMicros = 0;
    }

    /** Whether stopping now holds nobody up who could go on without this mirror. */
    public boolean hasLeft() {
        return hasLeft;
    }

    /** Asks for a mirror to be removed from the mesh for good. That waits until the others can do without it. */
    public void retire(String name) {
        ClusterConfig config = config();
        if (config != null) {
            retire.add(name, config);
            nextTickMicros = 0;
        }
    }

    /** False once the mirror has gone, or its disk has been replaced. */
    public boolean isRetiring(String name) {
        return retire.names().contains(name);
    }

    /** Whether every mirror of the mesh and of the roster is active, in one epoch that is not about to end. */
    public boolean isWhole() {
        ClusterConfig config = config();
        return active != null
                && config != null
                && config.round().isEmpty()
                && active.epoch().members().size() == config.numbers().size()
                && roster.names().stream()
                        .allMatch(name -> config.numbers().containsKey(name) || config.hasRetired(name));
    }

    public MeshView view() {
        ClusterConfig config = config();
        List<String> names =
                config == null ? roster.names() : List.copyOf(config.numbers().keySet());
        return new MeshView(
                roster.name(),
                stage(),
                config == null ? 0 : config.epoch().number(),
                coordinator.leader(),
                names.stream().map(name -> entryOf(name, config)).toList(),
                config == null
                        ? Optional.empty()
                        : HoldupFinder.find(
                                config,
                                report(),
                                othersIn(config),
                                coordinator.leader().isPresent(),
                                finalAgeMicros()));
    }

    private MeshView.Entry entryOf(String name, @Nullable ClusterConfig config) {
        if (name.equals(roster.name())) {
            return new MeshView.Entry(name, active != null, true, troubled, 0, OptionalLong.of(0));
        }
        boolean inEpoch = config != null
                && config.epoch().number() > 0
                && config.epoch().members().stream()
                        .anyMatch(member -> member.name().equals(name));
        return new MeshView.Entry(
                name,
                inEpoch,
                links.heard().contains(name),
                gossip.others().stream().anyMatch(other -> other.name().equals(name) && other.troubled()),
                links.roundTripMicros(name),
                clock.leadOf(links.clockOf(name)));
    }

    private long finalAgeMicros() {
        return active == null
                ? clock.localMicros() - begunMicros
                : clock.micros()
                        - Cuts.micros(active.incarnation.cuts().lastFinal().number());
    }

    /** A peer whose history this mesh has lost may have a later version, which must not pass for ours. */
    private void hear(ClusterConfig config) {
        if (active == null || config.agreesWith(active.epoch(), id)) {
            coordinator.decided(config);
        }
    }

    private void tick(long now) {
        if (config() == null) {
            coordinator.found(report(), gossip.others());
        }
        ClusterConfig config = config();
        List<MirrorReport> others = config == null ? List.of() : othersIn(config);
        if (config != null) {
            retire.review(config);
            follow(config, others, now);
            inMajority = Cliques.isInMajority(report(), others, config);
            lacking = active == null ? List.of() : DiskGuard.lacking(config, others);
        }
        MirrorReport own = report();
        gossip.spread(own, config, now);
        coordinator.lead(Stream.concat(Stream.of(own), others.stream()).toList(), now);
        coordinator.recoverLostEpoch(others, now);
        coordinator.run(now);
        if (!Objects.equals(config, config())) {
            nextTickMicros = now;
        } else if (isCalm(own, others, now)) {
            nextTickMicros = now + CALM_TICK_MICROS;
        }
        long staying = others.stream()
                .filter(other -> other.stage() != MirrorReport.Stage.LEAVING)
                .count();
        hasLeft = own.stage() == MirrorReport.Stage.LEAVING
                && (active == null || config == null || staying < config.majority());
    }

    private boolean isCalm(MirrorReport own, List<MirrorReport> others, long now) {
        return isWhole()
                && clock.agrees()
                && leavingMicros == Long.MAX_VALUE
                && !gossip.hasNews(now)
                && links.pauseMicros() < CALM_TICK_MICROS
                && others.size() == requireNonNull(active).epoch().members().size() - 1
                && Stream.concat(Stream.of(own), others.stream())
                        .allMatch(report -> report.stage() == MirrorReport.Stage.ACTIVE
                                && report.hears().size() == others.size()
                                && report.retire().isEmpty()
                                && !report.disputes()
                                && report.requests().isEmpty());
    }

    private List<MirrorReport> othersIn(ClusterConfig config) {
        List<MirrorReport> others = new ArrayList<>();
        for (MirrorReport other : gossip.others()) {
            if (other.world() == config.founding().world()) {
                others.add(other);
            } else if (other.world() != 0) {
                links.complain(other.name() + " holds another world: empty the data directory of whichever is wrong");
            }
        }
        return others;
    }

    private void follow(ClusterConfig config, List<MirrorReport> others, long now) {
        diskGuard.requireMember(config, id, coordinator.hasLostItsVote());
        if (joining != null && leavingMicros == Long.MAX_VALUE) {
            apply(joining, config, others, now);
        }
        if (active != null) {
            long before = active.epoch().number();
            String end = active.follow(config, report(), others, leavingMicros <= now);
            if (end != null) {
                active.incarnation.end();
                clock.stop();
                store.sync();
                (active.wasBehind() ? afterLagging : afterEviction).begin(now);
                if (leavingMicros > now) {
                    events.putOut(end);
                }
                begin();
            } else if (active.epoch().number() != before) {
                events.entered(active.epoch());
            }
        }
    }

    private void apply(JoiningState waiting, ClusterConfig config, List<MirrorReport> others, long now) {
        diskGuard.requireIncluded(config, others);
        Epoch reached = waiting.advance(config, others);
        if (reached != null) {
            diskGuard.requireIncluded(reached);
            joining = null;
            active = new ActiveState(
                    waiting.incarnation(),
                    reached.memberWith(id).orElseThrow(),
                    reached,
                    links,
                    store,
                    clock,
                    divergences);
            events.entered(reached);
        } else if (waiting.isGettingAWorld() || config.epoch().memberWith(id).isEmpty()) {
            suppliedMicros = now;
        } else if (now - suppliedMicros > ORPHAN_MICROS) {
            // It is in the epoch, but nobody can give it the world. The planner falls back on the epoch before
            // only when a later incarnation reports that this one never stored it.
            waiting.incarnation().end();
            begin();
        }
    }

    private MirrorReport report() {
        ClusterConfig config = config();
        Optional<Round> round =
                config == null ? Optional.empty() : config.round().filter(each -> each.hasStayer(id));
        Incarnation holder = active != null
                ? active.incarnation
                : joining != null && joining.isRestored() ? joining.incarnation() : null;
        return new MirrorReport(
                DiskVoter.voterOf(store),
                id,
                config == null ? 0 : config.founding().world(),
                rosterFingerprint,
                config == null ? 0 : config.version(),
                stage(),
                DiskVoter.stateOf(store, active != null),
                links.heard(),
                inMajority,
                active == null ? Pace.STRAINED : active.incarnation.pace(),
                active == null ? Optional.empty() : active.incarnation.holdup(),
                troubled,
                holder == null ? Optional.empty() : round.map(each -> frozen(each, holder.cuts())),
                lacking,
                active != null && active.incarnation.isDisputed(),
                retire.names(),
                active == null ? List.of() : active.incarnation.requests(),
                active == null ? List.of() : active.incarnation.longLoads());
    }

    private static MirrorReport.Frozen frozen(Round round, CutLog cuts) {
        return new MirrorReport.Frozen(
                round.id(),
                cuts.lastFinal().number(),
                cuts.all().stream().map(Cut::hash).toList());
    }

    private MirrorReport.Stage stage() {
        long now = clock.localMicros();
        if (leavingMicros <= now
                && (active == null || active.incarnation.isDrained() || now - leavingMicros > DRAIN_MICROS)) {
            return MirrorReport.Stage.LEAVING;
        } else if (active != null) {
            return MirrorReport.Stage.ACTIVE;
        }
        return joining != null && joining.isReady() && afterEviction.isOver(now) && afterLagging.isOver(now)
                ? MirrorReport.Stage.READY
                : MirrorReport.Stage.OUTSIDE;
    }

    private void donate(String joiner, long copy, long incarnation) {
        if (active == null) {
            links.parcel(joiner, ControlMessage.NO_MORE.begin().fixed64(copy).toBytes());
        } else {
            active.donate(joiner, copy, incarnation);
        }
    }

    private void examine(String peer, ByteReader in) {
        if (active != null) {
            diverged(peer);
            divergences
                    .examine(in, active.incarnation.cuts())
                    .ifPresent(found -> events.diverged(peer, found.cut(), found.difference()));
        }
    }

    private void finalized(Cut cut) {
        requireNonNull(active).finalized(cut);
    }

    private void diverged(String peer) {
        divergences.show(peer, requireNonNull(active).incarnation.cuts());
        nextTickMicros = 0;
    }
}
