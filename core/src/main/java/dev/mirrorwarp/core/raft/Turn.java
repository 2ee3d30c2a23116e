package dev.mirrorwarp.core.raft;

import dev.mirrorwarp.core.membership.Voter;
import java.util.List;
import java.util.Optional;

/**
 * Has mirrors stand for election one after another. Distant ones that miss their leader together would otherwise tie vote
 * after vote. It only keeps letters from being sent, which Raft must bear anyway. Times are Raft's own.
 */
final class Turn {
    /** Long enough for a candidate's second try. */
    private static final long MILLIS = 4_000;

    private String lastLeader = "";
    private long rank;
    private long sinceMillis;
    private boolean yielded;

    Turn(long millis) {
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

    /** Whether a letter may go out now. */
    boolean allows(Letter.Body letter, long millis) {
        // Only once: a candidate that reaches no majority must not keep this mirror waiting for ever.
        if (letter instanceof Letter.PreVoted answer && answer.granted() && !yielded) {
            yielded = true;
            sinceMillis = millis;
        }
        return !(letter instanceof Letter.PreVote) || millis - sinceMillis >= rank * MILLIS;
    }
}
