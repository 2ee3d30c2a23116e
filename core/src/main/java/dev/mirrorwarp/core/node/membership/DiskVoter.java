package dev.mirrorwarp.core.node.membership;

import dev.mirrorwarp.core.cluster.ClusterStorage;
import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.core.cluster.raft.FormatOne;
import dev.mirrorwarp.core.store.WorldStore;
import dev.mirrorwarp.wire.Bytes;

/** A mirror's store, as the cluster sees it. */
record DiskVoter(WorldStore store) implements ClusterStorage {
    DiskVoter {
        store.upgradeRaftState(FormatOne::upgrade);
    }

    static Voter voterOf(WorldStore store) {
        return new Voter(store.identity().name(), store.identity().volume());
    }

    @Override
    public Voter voter() {
        return voterOf(store);
    }

    @Override
    public boolean isImported() {
        return store.isImported();
    }

    @Override
    public Bytes raftState() {
        return store.raftState();
    }

    @Override
    public void storeRaftState(Bytes state) {
        store.storeRaftState(state);
    }
}
