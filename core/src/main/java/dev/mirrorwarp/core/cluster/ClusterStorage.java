package dev.mirrorwarp.core.cluster;

import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.wire.Bytes;

/** What a mirror's part in the cluster needs of its disk. */
public interface ClusterStorage {
    Voter voter();

    /** Whether the disk holds an imported world, which no mesh has started from yet. */
    boolean isImported();

    /** Raft's state, or nothing if this mirror has never been part of a world. */
    Bytes raftState();

    /** Returns once the bytes are durable. */
    void storeRaftState(Bytes state);
}
