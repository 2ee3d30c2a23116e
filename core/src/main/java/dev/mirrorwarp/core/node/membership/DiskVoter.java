package dev.mirrorwarp.core.node.membership;

import dev.mirrorwarp.core.cluster.ClusterStorage;
import dev.mirrorwarp.core.cluster.Gossip;
import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.DiskState;
import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.core.cluster.raft.FormatOne;
import dev.mirrorwarp.core.store.WorldStore;
import dev.mirrorwarp.wire.Bytes;
import java.util.Optional;

/** A mirror's store, as the cluster sees it. */
record DiskVoter(WorldStore store) implements ClusterStorage {
    DiskVoter {
        store.upgradeRaftState(FormatOne::upgrade);
    }

    static Voter voterOf(WorldStore store) {
        return new Voter(store.identity().name(), store.identity().volume());
    }

    static DiskState stateOf(WorldStore store, boolean isActive) {
        return new DiskState(
                store.incarnation(),
                store.epoch(),
                isActive ? 0 : store.finalCut(),
                isActive ? 0 : store.settledCut(),
                store.isImported());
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

    @Override
    public long epoch() {
        return store.epoch();
    }

    @Override
    public Optional<ClusterConfig> config() {
        return Optional.ofNullable(store.config()).map(Gossip.CONFIGS::decode);
    }

    @Override
    public void storeConfig(ClusterConfig config) {
        store.storeConfig(Gossip.CONFIGS.encode(config));
    }
}
