package dev.mirrorwarp.core.cluster.raft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.cluster.config.Voter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AckGateTest {
    private static final List<Voter> VOTERS =
            Stream.of("a", "b", "c", "d").map(name -> new Voter(name, 1)).toList();

    private static final long FLOW = 9;

    private final AckGate gate = new AckGate();

    @Test
    void aLeaderOfFourHearsOfAnEntryOnceTwoFollowersHaveIt() {
        assertThat(gate.pass(ack(1, 7, 3), VOTERS)).containsExactly(signOfLife(1, 3));
        assertThat(gate.pass(ack(2, 6, 3), VOTERS)).containsExactly(ack(2, 6, 3));
        assertThat(gate.pass(ack(3, 7, 3), VOTERS)).containsExactly(ack(1, 7, 3), ack(3, 7, 3));
    }

    @Test
    void whatAnEarlierTermAcknowledgedDoesNotCount() {
        gate.pass(ack(1, 7, 3), VOTERS);

        assertThat(gate.pass(ack(2, 7, 4), VOTERS)).containsExactly(signOfLife(2, 4));
    }

    @Test
    void anOddGroupWaitsForNothing() {
        assertThat(gate.pass(ack(1, 7, 3), VOTERS.subList(0, 3))).containsExactly(ack(1, 7, 3));
    }

    private static RaftEnvelope signOfLife(int from, int term) {
        return ack(from, 0, term).with(new RaftEnvelope.Appended(0, 0, FLOW));
    }

    private static RaftEnvelope ack(int from, long index, int term) {
        return new RaftEnvelope(
                1, VOTERS.get(from), VOTERS.get(0), 0, 0, term, new RaftEnvelope.Appended(index, term, FLOW));
    }
}
