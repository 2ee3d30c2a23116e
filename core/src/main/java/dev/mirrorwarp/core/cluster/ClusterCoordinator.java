package dev.mirrorwarp.core.cluster;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.core.cluster.raft.RaftGroup;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.link.Links;
import dev.mirrorwarp.core.link.Roster;
import dev.mirrorwarp.wire.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Founds the world or learns of it, keeps this mirror in the Raft group, and while it leads, proposes what the mesh needs. */
public final class ClusterCoordinator implements RaftGroup.Host {
    /** How long an eviction waits if the mirrors do not agree on who is missing. */
    private static final long CONTEST_MICROS = 500_000;

    private final Roster roster;
    private final Links links;
    private final ClusterStorage store;
    private final RandomGenerator entropy;
    private final StoredConfig stored;
    private @Nullable ClusterConfig config;
    private @Nullable RaftGroup raft;

    /** When it first heard a peer. Until they have all had time to answer, silence means nothing. */
    private long awakeMicros = Long.MAX_VALUE;

    private long contestedMicros = Long.MAX_VALUE;

    private boolean standsAside;

    public ClusterCoordinator(Roster roster, Links links, ClusterStorage store, RandomGenerator entropy) {
        this.roster = roster;
        this.links = links;
        this.store = store;
        this.entropy = entropy;
        Bytes raftState = store.raftState();
        config = raftState.length() == 0 ? null : ClusterConfig.first(RaftGroup.foundingOf(raftState));
        stored = new StoredConfig(roster.name(), store);
    }

    /** The latest that is known to be decided. */
    @Nullable
    public ClusterConfig config() {
        return config;
    }

    public Optional<String> leader() {
        return raft == null ? Optional.empty() : raft.leader().map(Voter::name);
    }

    public boolean hasLostItsVote() {
        return raft != null && raft.hasEnded();
    }

    public void receive(Bytes envelope) {
        if (raft != null) {
            raft.receive(envelope);
        }
    }

    @Override
    public void decided(ClusterConfig decided) {
        if (config == null) {
            if (store.isImported() && !decided.founding().importers().contains(store.voter())) {
                throw new Halt(
                        "this mirror holds an imported world, but its mesh has a world already: import into a new mesh");
            }
            store.storeRaftState(RaftGroup.firstState(decided.founding()));
        } else if (decided.founding().world() != config.founding().world() || decided.version() <= config.version()) {
            return;
        }
        stored.learn(decided);
        config = decided;
    }

    /** Takes up this disk's own configuration, if Raft has lost its epoch. Gossip then spreads it. */
    public void recoverLostEpoch(List<MirrorReport> others, long micros) {
        if (config != null) {
            stored.offer(config, leader().isPresent(), others, micros).ifPresent(this::decided);
        }
    }

    @Override
    public void send(String mirror, Bytes envelope) {
        // A wiped mirror's old voter has its name.
        if (!mirror.equals(roster.name())) {
            links.note(mirror, ControlMessage.RAFT.begin().raw(envelope).toBytes());
        }
    }

    @Override
    public void store(Bytes raftState) {
        store.storeRaftState(raftState);
    }

    /** Founds the world, if this is the first mirror of the list and all on it agree that there is none. */
    public void found(MirrorReport own, List<MirrorReport> others) {
        Map<String, MirrorReport> reports = new HashMap<>(Map.of(own.name(), own));
        for (MirrorReport other : others) {
            if (other.world() == 0 && other.roster() != own.roster()) {
                links.complain(other.name() + " lists other mirrors, or in another order, than " + roster.names());
            } else if (other.world() == 0) {
                reports.put(other.name(), other);
            }
        }
        if (roster.self() == 0
                && roster.names().stream().allMatch(reports::containsKey)
                && others.stream().allMatch(other -> other.world() == 0)) {
            List<Long> secret =
                    LongStream.generate(entropy::nextLong).limit(4).boxed().toList();
            List<Voter> founders = roster.names().stream()
                    .map(name -> requireNonNull(reports.get(name)).voter())
                    .toList();
            decided(ClusterConfig.first(new ClusterConfig.Founding(
                    entropy.nextLong() | 1,
                    secret,
                    founders,
                    founders.stream()
                            .filter(founder -> requireNonNull(reports.get(founder.name()))
                                    .disk()
                                    .imported())
                            .toList())));
        }
    }

    /** Lets Raft do what is due. */
    public void run(long micros) {
        if (config == null) {
            return;
        }
        if (raft == null || raft.mustRestart()) {
            raft = new RaftGroup(store.voter(), store.raftState(), this, entropy, micros);
        }
        List<String> heard = links.heard();
        raft.standAside(standsAside);
        raft.run(
                micros,
                heard,
                heard.stream().mapToLong(links::roundTripMicros).max().orElse(0));
    }

    /** If this mirror leads, makes the next proposal. {@code live} starts with its own report. */
    public void lead(List<MirrorReport> live, long micros) {
        // Raft needs fewer links than play does, so it would keep a leader who cannot even see the majority that could
        // play.
        standsAside = (config == null || !stored.hasNewerMembersThan(config))
                && !live.get(0).inMajority()
                && live.stream().anyMatch(MirrorReport::inMajority);
        if (live.size() > 1) {
            awakeMicros = Math.min(awakeMicros, micros);
        }
        long contestedSince = Math.min(contestedMicros, micros);
        contestedMicros = Long.MAX_VALUE;
        if (config == null || raft == null || !raft.mayPropose()) {
            return;
        }
        ClusterConfig current = config;
        RaftGroup leading = raft;
        List<String> names = live.stream().map(MirrorReport::name).toList();
        boolean allInTouch = names.containsAll(current.numbers().keySet())
                && live.stream().allMatch(a -> live.stream().allMatch(a::reaches));
        if (!allInTouch && micros - awakeMicros < Links.SILENCE_MICROS) {
            return;
        }
        ReconfigurationPlanner planner = new ReconfigurationPlanner(current, roster.name(), live);
        Optional<ClusterConfig> proposal = planner.propose();
        if (proposal.filter(planner::isContested).isPresent() && micros - contestedSince < CONTEST_MICROS) {
            contestedMicros = contestedSince;
        } else {
            proposal.ifPresentOrElse(leading::propose, () -> reseat(leading, current, live));
        }
    }

    /** Keeps one voter for each mirror of the mesh: the disk that it has now. */
    private static void reseat(RaftGroup raft, ClusterConfig config, List<MirrorReport> live) {
        List<Voter> voters = raft.voters();
        for (Voter voter : voters) {
            // An old report may be of the disk before this one, and a voter that is removed cannot return.
            boolean wiped = live.stream()
                    .anyMatch(report -> report.name().equals(voter.name())
                            && report.version() == config.version()
                            && !report.voter().equals(voter));
            if (wiped || config.hasRetired(voter.name())) {
                raft.remove(voter);
                return;
            }
        }
        live.stream()
                .map(MirrorReport::voter)
                .filter(voter -> config.numbers().containsKey(voter.name())
                        && voters.stream().noneMatch(seated -> seated.name().equals(voter.name())))
                .findFirst()
                .ifPresent(raft::add);
    }

    public long deadlineMicros() {
        return raft == null ? Long.MAX_VALUE : raft.deadlineMicros();
    }
}
