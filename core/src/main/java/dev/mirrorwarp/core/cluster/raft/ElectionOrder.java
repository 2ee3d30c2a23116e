package dev.mirrorwarp.core.cluster.raft;

import dev.mirrorwarp.core.cluster.config.Voter;
import java.util.List;
import java.util.Optional;

/**
 * Has mirrors stand for election one after another. Distant ones that miss their leader together would otherwise tie vote
 * after vote. It only keeps messages from being sent, which Raft must bear anyway. Times are Raft's own.
 */
final class ElectionOrder {
    /** Long enough for a candidate's second try. */
    private static final long MILLIS = 4_000;

    private String lastLeader = "";
    private long rank;
    private long sinceMillis;
    private boolean yielded;

    ElectionOrder(long millis) {
        sinceMillis = millis;
    }

    /** {@code ahead} are the mirrors in earshot that stand before this one. */
    void update(Optional<Voter> leader, List<String> ahead, long millis) {
        if (leader.isPresent()) {
            lastLeader = leader.get().name();
            sinceMillis = millis;
            yielded = false;
        }
        rank = ahead.stream().filter(name -> !name.equals(lastLeader)).count();
    }

    /** Whether a message may go out now. */
    boolean allows(RaftEnvelope.Body envelope, long millis) {
        // Only once: a candidate that reaches no majority must not keep this mirror waiting for ever.
        if (envelope instanceof RaftEnvelope.PreVoted answer && answer.granted() && !yielded) {
            yielded = true;
            sinceMillis = millis;
        }
        return !(envelope instanceof RaftEnvelope.PreVote) || millis - sinceMillis >= rank * MILLIS;
    }
}
