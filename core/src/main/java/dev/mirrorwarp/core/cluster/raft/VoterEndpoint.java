package dev.mirrorwarp.core.cluster.raft;

import dev.mirrorwarp.core.cluster.config.Voter;
import io.microraft.RaftEndpoint;
import java.util.Collection;
import java.util.List;

/** MicroRaft keeps these in hash tables, so a hash by value is what makes a run repeat. */
record VoterEndpoint(Voter voter) implements RaftEndpoint {
    @Override
    public Object getId() {
        return voter;
    }

    static Voter voterOf(RaftEndpoint endpoint) {
        return ((VoterEndpoint) endpoint).voter;
    }

    static List<Voter> votersOf(Collection<RaftEndpoint> endpoints) {
        return endpoints.stream().map(VoterEndpoint::voterOf).toList();
    }

    static List<RaftEndpoint> all(List<Voter> voters) {
        return voters.stream().<RaftEndpoint>map(VoterEndpoint::new).toList();
    }
}
