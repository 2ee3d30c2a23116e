package dev.mirrorwarp.core.raft;

import dev.mirrorwarp.core.membership.Charter;
import dev.mirrorwarp.core.membership.Voter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import io.microraft.MembershipChangeMode;
import io.microraft.RaftConfig;
import io.microraft.RaftEndpoint;
import io.microraft.RaftNode;
import io.microraft.RaftNodeStatus;
import io.microraft.model.message.RaftMessage;
import io.microraft.statemachine.StateMachine;
import io.microraft.transport.Transport;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** This mirror's part in the Raft group that decides the charter. It is off the path of events. */
public final class Council {
    /** What a council needs of its mirror. None of these may call back into it. */
    public interface Host {
        void send(String mirror, Bytes letter);

        /** Returns once the bytes are durable. */
        void store(Bytes minutes);

        void decided(Charter charter);
    }

    /** In Raft's own time: see {@link RaftTime}. */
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

    private static final Codec<Letter> LETTERS = Codec.of(Letter.class);

    private final Voter self;
    private final Host host;
    private final RaftTime time;
    private final Turn turn;
    private final RaftNode node;
    private Charter held;
    private boolean awaitingResult;

    /** MicroRaft catches everything, so a failure of the disk is kept here and thrown afterwards. */
    private @Nullable Error failure;

    /** Takes up the minutes that an earlier run stored, or those of {@link #firstMinutes}. */
    public Council(Voter self, Bytes stored, Host host, RandomGenerator random, long localMicros) {
        this.self = self;
        this.host = host;
        Minutes minutes = new Minutes(Minutes.CODEC.decode(stored), this::store);
        held = Charter.first(minutes.founding);
        time = new RaftTime(random, localMicros);
        turn = new Turn(time.millis());
        node = RaftNode.newBuilder()
                .setGroupId(minutes.founding.world())
                .setRestoredState(minutes.restore(self))
                .setConfig(CONFIG)
                .setExecutor(time)
                .setClock(time)
                .setRandom(new Random(random.nextLong()))
                .setStore(minutes)
                .setModelFactory(Model.FACTORY)
                .setTransport(new Post())
                .setStateMachine(new Register())
                .build();
        await(node.start());
    }

    public static Bytes firstMinutes(Charter.Founding founding) {
        return Minutes.CODEC.encode(new Minutes.Stored(founding, 0, Optional.empty(), Optional.empty(), List.of()));
    }

    public static Charter.Founding foundingOf(Bytes minutes) {
        return Minutes.CODEC.decode(minutes).founding();
    }

    public void receive(Bytes bytes) {
        Letter letter = LETTERS.decode(bytes);
        // A letter for this mirror's earlier disk must not be answered by this one.
        if (letter.to().equals(self) && letter.world() == held.founding().world()) {
            node.handle(letter.toRaft());
            learnTerm(letter);
        }
    }

    /**
     * MicroRaft ignores the term in a refused pre-vote. A voter with the longer log and one with the higher term would then
     * refuse each other for ever. Raft lets any message raise a term, so we hand it one that does: a request for a vote,
     * with a log too old to get it.
     */
    private void learnTerm(Letter letter) {
        if (letter.body() instanceof Letter.PreVoted answer
                && !answer.granted()
                && leader().isEmpty()
                && letter.term() > node.getTerm().getTerm() + 1) {
            node.handle(new Letter(letter.world(), letter.from(), self, letter.term(), new Letter.Vote(-1, -1, false))
                    .toRaft());
        }
    }

    /** Does all that is due. {@code roundTripMicros} is the longest to any of the peers that are {@code heard}. */
    public void run(long localMicros, List<String> heard, long roundTripMicros) {
        time.run(localMicros, roundTripMicros);
        turn.update(
                leader(),
                heard.stream().filter(peer -> peer.compareTo(self.name()) < 0).toList(),
                time.millis());
        if (failure != null) {
            throw failure;
        }
    }

    public long deadlineMicros() {
        return time.deadlineMicros();
    }

    public Optional<Voter> leader() {
        return Optional.ofNullable(node.getTerm().getLeaderEndpoint()).map(Endpoint::voterOf);
    }

    /** Whether this mirror leads, and its last proposal has met its fate. */
    public boolean mayPropose() {
        return !awaitingResult && node.getStatus() == RaftNodeStatus.ACTIVE && leader().equals(Optional.of(self));
    }

    /** Whether Raft has stopped here for good, as it does on finding its own removal in the log. */
    public boolean hasEnded() {
        return node.getStatus() == RaftNodeStatus.TERMINATED;
    }

    public List<Voter> voters() {
        return Endpoint.votersOf(node.getCommittedMembers().getMembers());
    }

    public void propose(Charter charter) {
        await(node.replicate(new Model.Decide(charter)));
    }

    public void add(Voter voter) {
        regroup(voter, MembershipChangeMode.ADD_OR_PROMOTE_TO_FOLLOWER);
    }

    public void remove(Voter voter) {
        regroup(voter, MembershipChangeMode.REMOVE_MEMBER);
    }

    private void regroup(Voter voter, MembershipChangeMode mode) {
        await(node.changeMembership(
                new Endpoint(voter), mode, node.getCommittedMembers().getLogIndex()));
    }

    /** Whether it failed does not matter: the leader looks at the mesh again and proposes what is then needed. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void await(CompletableFuture<?> result) {
        awaitingResult = true;
        result.whenComplete((value, error) -> awaitingResult = false);
    }

    private void store(Bytes minutes) {
        try {
            host.store(minutes);
        } catch (Error e) {
            failure = e;
            throw e;
        }
    }

    private final class Post implements Transport {
        @Override
        public void send(RaftEndpoint target, RaftMessage message) {
            Letter letter = Letter.of(target, message);
            if (failure == null && turn.allows(letter.body(), time.millis())) {
                host.send(letter.to().name(), LETTERS.encode(letter));
            }
        }

        @Override
        public boolean isReachable(RaftEndpoint endpoint) {
            return true;
        }
    }

    /** Holds one value, replaced by compare-and-set, so a proposal made from an old charter comes to nothing. */
    private final class Register implements StateMachine {
        @Override
        public Object runOperation(long index, Object operation) {
            if (operation instanceof Model.Decide decide && decide.charter().version() == held.version() + 1) {
                hold(decide.charter());
            }
            return held;
        }

        @Override
        public void takeSnapshot(long index, Consumer<Object> chunks) {
            chunks.accept(held);
        }

        @Override
        public void installSnapshot(long index, List<Object> chunks) {
            hold((Charter) chunks.get(0));
        }

        @Override
        public Object getNewTermOperation() {
            return new Model.NewTerm();
        }

        private void hold(Charter charter) {
            held = charter;
            host.decided(charter);
        }
    }
}
