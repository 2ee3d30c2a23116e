package dev.mirrorwarp.core.cluster.raft;

import dev.mirrorwarp.core.cluster.config.Voter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Holds a follower's acknowledgement back until a majority has the entry.
 *
 * <p>In a group of even size, MicroRaft commits once half have it. If one of those two of four is then restored from a backup, the other
 * three can elect a leader without the entry, and leave two mirrors on each side of it. To Raft, holding a message is only delay. It gets an
 * acknowledgement of nothing meanwhile, or the leader would take that follower for silent and step down.
 */
final class AckGate {
    private final Map<Voter, Long> acknowledged = new HashMap<>();
    private final Map<Voter, RaftEnvelope> held = new LinkedHashMap<>();
    private int term;

    /** Returns the messages that Raft may have now. */
    List<RaftEnvelope> pass(RaftEnvelope envelope, List<Voter> voters) {
        if (!(envelope.body() instanceof RaftEnvelope.Appended ack) || envelope.term() < term) {
            return List.of(envelope);
        }
        if (envelope.term() > term) {
            term = envelope.term();
            acknowledged.clear();
            held.clear();
        }
        acknowledged.merge(envelope.from(), ack.lastIndex(), Math::max);
        held.put(envelope.from(), envelope);
        // With the leader, half of the voters are a majority.
        long safeIndex = voters.size() % 2 == 1 || voters.size() == 2
                ? Long.MAX_VALUE
                : voters.stream()
                        .map(voter -> acknowledged.getOrDefault(voter, 0L))
                        .sorted()
                        .toList()
                        .get(voters.size() / 2);
        List<RaftEnvelope> passed = held.values().stream()
                .filter(each -> ((RaftEnvelope.Appended) each.body()).lastIndex() <= safeIndex)
                .toList();
        passed.forEach(each -> held.remove(each.from()));
        return held.containsKey(envelope.from())
                ? Stream.concat(passed.stream(), Stream.of(envelope.with(new RaftEnvelope.Appended(0, 0, ack.flow()))))
                        .toList()
                : passed;
    }
}
