package dev.mirrorwarp.core.cluster.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ClusterConfigTest {
    private static final Voter A = new Voter("a", 1);
    private static final Voter B = new Voter("b", 2);
    private static final ClusterConfig FOUNDED =
            ClusterConfig.first(new ClusterConfig.Founding(1, List.of(), List.of(A, B), List.of()));
    private static final EpochMember A_AS_11 = new EpochMember(A, 11, 0, 1);
    private static final EpochMember B_AS_21 = new EpochMember(B, 21, 1, 1);

    /** After a fork it may have the higher version, and would then shut the true one out. */
    @Test
    void oneFromBeforeTheActiveEpochIsNotTakenOnTrust() {
        assertThat(FOUNDED.withEpoch(epoch(1, A_AS_11, B_AS_21)).agreesWith(epoch(2, A_AS_11, B_AS_21), 21))
                .isFalse();
    }

    @Test
    void removalBindsTheIncarnationThatLeftAndNoneOfAnotherHistory() {
        Epoch both = epoch(1, A_AS_11, B_AS_21);
        ClusterConfig removed = FOUNDED.withEpoch(both)
                .withEpoch(epoch(2, A_AS_11))
                .without(new Voter("b", 0))
                .withEpochStored();

        assertThat(removed.agreesWith(both, 21)).isTrue();
        assertThat(removed.agreesWith(epoch(1, A_AS_11, new EpochMember(B, 23, 1, 1)), 23))
                .isFalse();
    }

    private static Epoch epoch(long number, EpochMember... members) {
        return new Epoch(number, 1, 10 * number, List.of(members), List.of());
    }
}
