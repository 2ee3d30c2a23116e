package dev.mirrorwarp.core.node.membership;

import dev.mirrorwarp.core.cluster.MirrorReport;
import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Epoch;
import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.store.WorldStore;
import java.util.List;

/** Stops a mirror whose disk must not be used in this mesh, or must not be overwritten by it. */
final class DiskGuard {
    private final WorldStore store;
    private final Voter voter;

    DiskGuard(WorldStore store) {
        this.store = store;
        voter = DiskVoter.voterOf(store);
    }

    /** Those of an active mirror's peers whose disks hold final history that its world lacks. */
    static List<Voter> lacking(ClusterConfig config, List<MirrorReport> others) {
        return others.stream()
                .filter(other -> config.round().isEmpty() && !config.includes(other.voter(), other.disk()))
                .map(MirrorReport::voter)
                .toList();
    }

    void requireMember(ClusterConfig config, long incarnation, boolean hasLostItsVote) {
        // A configuration from before the disk's epoch, as Raft's snapshot may be, can mean an earlier mirror of this
        // name.
        if (config.epoch().number() >= store.epoch()
                && config.hasRetired(voter, store.epoch())
                && config.epoch().memberWith(incarnation).isEmpty()) {
            throw new Halt(voter.name() + " has been removed from the mesh: empty its data directory to add it again");
        }
        if (hasLostItsVote && !config.hasRetired(voter.name())) {
            throw replaced();
        }
    }

    /**
     * For a mirror that is about to take the mesh's world. Its own configuration may be older than its disk, or be of the history that the
     * mesh has lost, so it also takes the word of a majority who play.
     */
    void requireIncluded(ClusterConfig config, List<MirrorReport> others) {
        boolean knowsBetter = config.epoch().number() >= store.epoch()
                && config.version() > 0
                && !config.includes(voter, DiskVoter.stateOf(store, false));
        if (knowsBetter
                || others.stream()
                                .filter(other -> other.lacking().contains(voter))
                                .count()
                        >= config.majority()) {
            boolean hasSuccessor = config.epoch().members().stream()
                    .anyMatch(member -> member.name().equals(voter.name())
                            && !member.voter().equals(voter));
            throw hasSuccessor ? replaced() : lost();
        }
    }

    void requireIncluded(Epoch first) {
        if (first.startCut() < store.finalCut()) {
            throw lost();
        }
    }

    private Halt replaced() {
        return new Halt(voter.name() + " has since run with another data directory: empty this one to join again");
    }

    private Halt lost() {
        return new Halt(
                "this data directory holds final history, up to cut " + store.finalCut()
                        + ", that the mesh lacks or no longer knows of, and is left unchanged."
                        + " If it is an old backup, empty it. If the mesh went on from one, export this directory and import it into a new mesh, or empty it to give its history up");
    }
}
