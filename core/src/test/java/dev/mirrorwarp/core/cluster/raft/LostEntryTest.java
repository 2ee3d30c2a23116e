package dev.mirrorwarp.core.cluster.raft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Voter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A and B committed entries without C. Then A went back to a backup, and elected a leader with C. */
class LostEntryTest {
    private static final List<Voter> VOTERS = List.of(new Voter("a", 1), new Voter("b", 2), new Voter("c", 3));
    private static final ClusterConfig.Founding FOUNDING =
            new ClusterConfig.Founding(7, List.of(1L, 2L), VOTERS, List.of());

    private final RaftMesh mesh = new RaftMesh();

    @BeforeEach
    void electWithoutB() {
        RaftLogStore.Stored old = new RaftLogStore.Stored(
                FOUNDING,
                0,
                1,
                Optional.empty(),
                Optional.empty(),
                List.of(new RaftRecords.LogRecord(1, 1, new RaftRecords.NewTerm())));
        mesh.start(VOTERS.get(0), old);
        mesh.start(VOTERS.get(2), old);
        mesh.run(10_000);
    }

    @Test
    void aLeaderGoesOnFromAVersionThatItHasOnlyHeardOf() {
        decide(5);
        decide(4);

        assertThat(mesh.versions).isEqualTo(Map.of("a", 5L, "c", 5L));
    }

    /** B has committed four entries. The leader's log is shorter, as long or longer. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2, 6})
    void aFollowerGivesUpCommittedEntriesThatTheLeaderLacks(int decided) {
        IntStream.rangeClosed(1, decided).forEach(this::decide);
        RaftRecords.Snapshot committed =
                new RaftRecords.Snapshot(4, 1, config(3), new RaftRecords.Group(0, VOTERS, VOTERS));

        mesh.start(
                VOTERS.get(1),
                new RaftLogStore.Stored(FOUNDING, 0, 1, Optional.empty(), Optional.of(committed), List.of()));
        mesh.run(10_000);
        decide(9);

        assertThat(mesh.versions).isEqualTo(Map.of("a", 9L, "b", 9L, "c", 9L));
    }

    private void decide(long version) {
        mesh.groups.values().stream()
                .filter(RaftGroup::mayPropose)
                .findFirst()
                .orElseThrow()
                .propose(config(version));
        mesh.run(2_000);
    }

    private static ClusterConfig config(long version) {
        ClusterConfig first = ClusterConfig.first(FOUNDING);
        return new ClusterConfig(
                version, FOUNDING, first.numbers(), List.of(), first.epochs(), List.of(), Optional.empty());
    }
}
