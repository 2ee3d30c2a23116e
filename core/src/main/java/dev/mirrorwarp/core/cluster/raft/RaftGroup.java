package dev.mirrorwarp.core.cluster.raft;

import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import io.microraft.MembershipChangeMode;
import io.microraft.RaftConfig;
import io.microraft.RaftEndpoint;
import io.microraft.RaftNode;
import io.microraft.RaftNodeStatus;
import io.microraft.exception.RaftNodeFatalException;
import io.microraft.model.message.RaftMessage;
import io.microraft.report.RaftNodeReport;
import io.microraft.statemachine.StateMachine;
import io.microraft.transport.Transport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** This mirror's part in the Raft group that decides the configuration. It is off the path of events. */
public final class RaftGroup {
    /** What a Raft group needs of its mirror. None of these may call back into it. */
    public interface Host {
        void send(String mirror, Bytes envelope);

        /** Returns once the bytes are durable. */
        void store(Bytes raftState);

        void decided(ClusterConfig config);
    }

    /** In Raft's own time: see {@link RaftScheduler}. */
    private static final RaftConfig CONFIG = RaftConfig.newBuilder()
            .setLeaderHeartbeatPeriodSecs(1)
            .setLeaderHeartbeatTimeoutSecs(4)
            .setLeaderElectionTimeoutMillis(2_000)
            .setCommitCountToTakeSnapshot(32)
            .setMaxPendingLogEntryCount(16)
            .setAppendEntriesRequestBatchSize(8)
            .setTransferSnapshotsFromFollowersEnabled(false)
            .setRaftNodeReportPublishPeriodSecs(86_400)
            .build();

    private static final Codec<RaftEnvelope> ENVELOPES = Codec.of(RaftEnvelope.class);

    private final Voter self;
    private final Host host;
    private final RaftScheduler time;
    private final ElectionOrder elections;
    private final RaftNode node;
    private final RaftLogStore raftState;
    private final AckGate acks = new AckGate();
    private final Map<Voter, Long> writesHeard = new HashMap<>();
    private ClusterConfig held;
    private boolean standsAside;
    private boolean awaitingResult;
    private boolean mustRestart;

    /** MicroRaft catches everything, so a failure of the disk is kept here and thrown afterwards. */
    private @Nullable Error failure;

    // Whether MicroRaft has ended for an error of its own, and which.
    private boolean crashed;
    private @Nullable Throwable cause;

    /** Takes up the Raft's state that an earlier run stored, or those of {@link #firstState}. */
    public RaftGroup(Voter self, Bytes stored, Host host, RandomGenerator random, long localMicros) {
        this.self = self;
        this.host = host;
        raftState = new RaftLogStore(RaftLogStore.CODEC.decode(stored), this::store);
        held = ClusterConfig.first(raftState.founding);
        time = new RaftScheduler(random, localMicros);
        elections = new ElectionOrder(time.millis());
        node = RaftNode.newBuilder()
                .setGroupId(raftState.founding.world())
                .setRestoredState(raftState.restore(self))
                .setConfig(CONFIG)
                .setExecutor(time)
                .setClock(time)
                .setRandom(new Random(random.nextLong()))
                .setStore(raftState)
                .setModelFactory(RaftRecords.FACTORY)
                .setTransport(new ControlTransport())
                .setStateMachine(new Register())
                .setRaftNodeReportListener(
                        report -> crashed |= report.getReason() == RaftNodeReport.RaftNodeReportReason.FATAL_FAILURE)
                .build();
        await(node.start().whenComplete((started, error) -> cause = error));
    }

    public static Bytes firstState(ClusterConfig.Founding founding) {
        return RaftLogStore.CODEC.encode(
                new RaftLogStore.Stored(founding, 0, 0, Optional.empty(), Optional.empty(), List.of()));
    }

    public static ClusterConfig.Founding foundingOf(Bytes raftState) {
        return RaftLogStore.CODEC.decode(raftState).founding();
    }

    public void receive(Bytes bytes) {
        RaftEnvelope envelope = ENVELOPES.decode(bytes);
        // A message for this mirror's earlier disk must not be answered by this one.
        if (mustRestart
                || !envelope.to().equals(self)
                || envelope.world() != held.founding().world()) {
            return;
        }
        // Raft is safe only if a voter forgets nothing, and a leader would try for ever to mend such a log.
        if (envelope.writesHeard() > raftState.writes()) {
            throw new Halt(
                    "the data directory is older than " + envelope.from().name()
                            + " knows it to be, as a backup would be: put the newer one back, or empty it to copy the world from the other mirrors");
        }
        writesHeard.merge(envelope.from(), envelope.writes(), Math::max);
        if (!mendLostEntry(envelope)) {
            acks.pass(
                            envelope,
                            VoterEndpoint.votersOf(node.getEffectiveMembers().getVotingMembers()))
                    .forEach(passed -> node.handle(passed.toRaft()));
            learnTerm(envelope);
        }
    }

    /**
     * A backup's vote can elect a leader that lacks a committed entry. A follower that has the entry would acknowledge it unchecked, and
     * never give it up. So the leader checks, and tells such a follower to start again with an empty log. The configuration in the entry
     * lives on by gossip.
     *
     * @return whether the message was about such an entry, and so is not for MicroRaft
     */
    private boolean mendLostEntry(RaftEnvelope envelope) {
        boolean isCurrent = envelope.term() == node.getTerm().getTerm();
        if (envelope.body() instanceof RaftEnvelope.Lost lost) {
            if (isCurrent && raftState.termAt(lost.index()) == lost.term()) {
                raftState.clear();
                mustRestart = true;
            }
            return true;
        }
        if (envelope.body() instanceof RaftEnvelope.Appended ack
                && isCurrent
                && leader().equals(Optional.of(self))
                && raftState.lacks(ack.lastIndex(), ack.lastTerm())) {
            transmit(envelope.from(), envelope.term(), new RaftEnvelope.Lost(ack.lastIndex(), ack.lastTerm()));
            return true;
        }
        return false;
    }

    /** Whether it has dropped its log. A new group must then take up the stored state, in place of this one. */
    public boolean mustRestart() {
        return mustRestart;
    }

    /**
     * MicroRaft ignores the term in a refused pre-vote. A voter with the longer log and one with the higher term would then
     * refuse each other for ever. Raft lets any message raise a term, so we hand it one that does: a request for a vote,
     * with a log too old to get it.
     */
    private void learnTerm(RaftEnvelope envelope) {
        if (envelope.body() instanceof RaftEnvelope.PreVoted answer
                && !answer.granted()
                && leader().isEmpty()
                && envelope.term() > node.getTerm().getTerm() + 1) {
            node.handle(new RaftEnvelope(
                            envelope.world(),
                            envelope.from(),
                            self,
                            0,
                            0,
                            envelope.term(),
                            new RaftEnvelope.Vote(-1, -1, false))
                    .toRaft());
        }
    }

    /** Does all that is due. {@code roundTripMicros} is the longest to any of the peers that are {@code heard}. */
    public void run(long localMicros, List<String> heard, long roundTripMicros) {
        try {
            time.run(localMicros, roundTripMicros);
        } catch (RaftNodeFatalException e) {
            cause = e;
        }
        elections.update(
                leader(),
                heard.stream().filter(peer -> peer.compareTo(self.name()) < 0).toList(),
                time.millis());
        if (failure != null) {
            throw failure;
        }
        if (crashed) {
            throw cause == null
                    ? new BrokenInvariant("Raft has failed: see its log")
                    : new BrokenInvariant("Raft has failed: " + cause, cause);
        }
    }

    /** While it stands aside, this mirror votes and follows, but neither leads nor stands for election. */
    public void standAside(boolean aside) {
        standsAside = aside;
    }

    public long deadlineMicros() {
        return time.deadlineMicros();
    }

    public Optional<Voter> leader() {
        return Optional.ofNullable(node.getTerm().getLeaderEndpoint()).map(VoterEndpoint::voterOf);
    }

    /** Whether this mirror leads, and its last proposal has met its fate. */
    public boolean mayPropose() {
        return !awaitingResult && node.getStatus() == RaftNodeStatus.ACTIVE && leader().equals(Optional.of(self));
    }

    /** Whether Raft has found its own removal in the log, and so has stopped here for good. */
    public boolean hasEnded() {
        return node.getStatus() == RaftNodeStatus.TERMINATED;
    }

    public List<Voter> voters() {
        return VoterEndpoint.votersOf(node.getCommittedMembers().getMembers());
    }

    public void propose(ClusterConfig config) {
        await(node.replicate(new RaftRecords.Decide(config)));
    }

    public void add(Voter voter) {
        regroup(voter, MembershipChangeMode.ADD_OR_PROMOTE_TO_FOLLOWER);
    }

    public void remove(Voter voter) {
        regroup(voter, MembershipChangeMode.REMOVE_MEMBER);
    }

    private void regroup(Voter voter, MembershipChangeMode mode) {
        await(node.changeMembership(
                new VoterEndpoint(voter), mode, node.getCommittedMembers().getLogIndex()));
    }

    /** Whether it failed does not matter: the leader looks at the mesh again and proposes what is then needed. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void await(CompletableFuture<?> result) {
        awaitingResult = true;
        result.whenComplete((value, error) -> awaitingResult = false);
    }

    private void store(Bytes state) {
        try {
            host.store(state);
        } catch (Error e) {
            failure = e;
            throw e;
        }
    }

    private void transmit(Voter to, int term, RaftEnvelope.Body body) {
        RaftEnvelope envelope = new RaftEnvelope(
                held.founding().world(), self, to, raftState.writes(), writesHeard.getOrDefault(to, 0L), term, body);
        if (failure == null && !(standsAside && envelope.claimsLead()) && elections.allows(body, time.millis())) {
            host.send(to.name(), ENVELOPES.encode(envelope));
        }
    }

    private final class ControlTransport implements Transport {
        @Override
        public void send(RaftEndpoint target, RaftMessage message) {
            transmit(VoterEndpoint.voterOf(target), message.getTerm(), RaftEnvelope.bodyOf(message, raftState));
        }

        @Override
        public boolean isReachable(RaftEndpoint endpoint) {
            return true;
        }
    }

    /**
     * Holds one value, which only a later version replaces, so a proposal made from an old configuration comes to nothing. A version is
     * skipped only where the log has lost one to a backup, and the leader has it by gossip.
     */
    private final class Register implements StateMachine {
        @Override
        public Object runOperation(long index, Object operation) {
            if (operation instanceof RaftRecords.Decide decide
                    && decide.config().version() > held.version()) {
                hold(decide.config());
            }
            return held;
        }

        @Override
        public void takeSnapshot(long index, Consumer<Object> chunks) {
            chunks.accept(held);
        }

        @Override
        public void installSnapshot(long index, List<Object> chunks) {
            hold((ClusterConfig) chunks.get(0));
        }

        @Override
        public Object getNewTermOperation() {
            return new RaftRecords.NewTerm();
        }

        private void hold(ClusterConfig config) {
            held = config;
            host.decided(config);
        }
    }
}
