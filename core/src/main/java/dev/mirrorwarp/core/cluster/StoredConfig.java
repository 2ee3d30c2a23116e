package dev.mirrorwarp.core.cluster;

import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The configuration that this disk keeps beside Raft's log: the first that it saw with the latest epoch that it has learnt.
 *
 * <p>A backup's vote can cost Raft's log an epoch that disks have adopted, and no round can then use those disks. So each offers its
 * own configuration again if the mesh has no other way to resume.
 */
final class StoredConfig {
    /** How long a leader has to resume from Raft's configuration. */
    private static final long STALL_MICROS = 3_000_000;

    private final String self;
    private final ClusterStorage store;
    private @Nullable ClusterConfig stored;
    private long stalledMicros = Long.MAX_VALUE;

    StoredConfig(String self, ClusterStorage store) {
        this.self = self;
        this.store = store;
        stored = store.config().orElse(null);
    }

    void learn(ClusterConfig decided) {
        if (decided.epoch().number() > (stored == null ? 0 : stored.epoch().number())) {
            stored = decided;
            store.storeConfig(decided);
        }
    }

    /** Gives the stored configuration once a mesh with a leader has been stuck for long enough on an epoch before this disk's. */
    Optional<ClusterConfig> offer(ClusterConfig current, boolean hasLeader, List<MirrorReport> others, long micros) {
        if (current.epoch().number() >= store.epoch() || !hasLeader || mayResume(current, others)) {
            stalledMicros = Long.MAX_VALUE;
        } else if (stalledMicros == Long.MAX_VALUE) {
            stalledMicros = micros;
        } else if (micros - stalledMicros > STALL_MICROS) {
            stalledMicros = Long.MAX_VALUE;
            return Optional.ofNullable(stored);
        }
        return Optional.empty();
    }

    /** A restarted mirror's configuration is an old one until there is a leader. A majority of its mirrors may be unable to elect one. */
    boolean hasNewerMembersThan(ClusterConfig current) {
        return stored != null
                && current.version() < stored.version()
                && !current.numbers().equals(stored.numbers());
    }

    /** Whether the others could go on without this disk. They may then have made another history, which it must not displace. */
    private boolean mayResume(ClusterConfig config, List<MirrorReport> others) {
        Set<String> usable = new HashSet<>(config.numbers().keySet());
        usable.remove(self);
        others.stream()
                .filter(other -> other.disk().epoch() > config.epoch().number())
                .map(MirrorReport::name)
                .forEach(usable::remove);
        return usable.size() >= config.majority()
                && others.stream()
                        .anyMatch(other -> config.epochs().stream()
                                .anyMatch(
                                        epoch -> epoch.number() == other.disk().epoch()));
    }
}
