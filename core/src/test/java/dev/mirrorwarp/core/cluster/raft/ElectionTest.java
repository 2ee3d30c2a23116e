package dev.mirrorwarp.core.cluster.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ElectionTest {
    private static final Voter WIPED = new Voter("a", 1);
    private static final Voter HIGHER_TERM = new Voter("b", 2);
    private static final Voter LONGER_LOG = new Voter("c", 3);
    private static final ClusterConfig.Founding FOUNDING =
            new ClusterConfig.Founding(7, List.of(1L, 2L), List.of(WIPED, HIGHER_TERM, LONGER_LOG), List.of());

    private final RaftMesh mesh = new RaftMesh();

    /** One stood for election again and again behind a one-way link, while the other wrote a log. Then the third lost its disk. */
    @Test
    void theLongerLogLeadsAlthoughTheOtherVoterHasAHigherTerm() {
        start(HIGHER_TERM, 5, List.of());
        start(LONGER_LOG, 2, List.of(new RaftRecords.LogRecord(1, 1, new RaftRecords.NewTerm())));

        mesh.run(10_000);

        assertThat(mesh.groups.values())
                .allSatisfy(group -> assertThat(group.leader()).contains(LONGER_LOG));
    }

    @Test
    void aFatalErrorIsNotTakenForALostVote() {
        RaftGroup.Host broken = new RaftGroup.Host() {
            @Override
            public void send(String mirror, Bytes message) {}

            @Override
            public void store(Bytes state) {
                throw new IllegalStateException("the true cause");
            }

            @Override
            public void decided(ClusterConfig config) {}
        };
        Bytes alone = RaftGroup.firstState(new ClusterConfig.Founding(7, List.of(), List.of(WIPED), List.of()));
        RaftGroup group = new RaftGroup(WIPED, alone, broken, new Random(1), 0);

        assertThatThrownBy(() -> group.run(0, List.of(), 0))
                .hasMessageContaining("Raft has failed")
                .hasRootCauseMessage("the true cause");
    }

    private void start(Voter voter, int term, List<RaftRecords.LogRecord> log) {
        mesh.start(voter, new RaftLogStore.Stored(FOUNDING, 0, term, Optional.empty(), Optional.empty(), log));
    }
}
