package dev.mirrorwarp.core.cluster;

import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.wire.Bytes;
import java.util.Optional;

/** What a mirror's part in the cluster needs of its disk. */
public interface ClusterStorage {
    Voter voter();

    /** Whether the disk holds an imported world, which no mesh has started from yet. */
    boolean isImported();

    /** Raft's state, or nothing if this mirror has never been part of a world. */
    Bytes raftState();

    /** Returns once the bytes are durable. */
    void storeRaftState(Bytes state);

    /** The last that is durably adopted. */
    long epoch();

    /** The last that was stored. A disk that is new, or of format 1, has none. */
    Optional<ClusterConfig> config();

    /** It is durable before any epoch that is adopted afterwards. */
    void storeConfig(ClusterConfig config);
}
