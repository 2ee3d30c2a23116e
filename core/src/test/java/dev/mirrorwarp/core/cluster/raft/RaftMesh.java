package dev.mirrorwarp.core.cluster.raft;

import dev.mirrorwarp.core.cluster.config.ClusterConfig;
import dev.mirrorwarp.core.cluster.config.Voter;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;

/** Raft groups that are joined in memory, each started from a given state. */
final class RaftMesh {
    final Map<String, RaftGroup> groups = new TreeMap<>();
    final Map<String, Long> versions = new TreeMap<>();
    private final Map<String, Bytes> disks = new TreeMap<>();
    private final Map<String, Voter> voters = new TreeMap<>();
    private final Queue<Runnable> inFlight = new ArrayDeque<>();
    private long micros;

    void start(Voter voter, RaftLogStore.Stored stored) {
        voters.put(voter.name(), voter);
        disks.put(voter.name(), RaftLogStore.CODEC.encode(stored));
        restart(voter.name());
    }

    void run(long millis) {
        for (long end = micros + millis * 1_000; micros < end; micros += 10_000) {
            for (int left = inFlight.size(); left > 0; left--) {
                inFlight.remove().run();
            }
            for (String name : voters.keySet()) {
                if (groups.get(name).mustRestart()) {
                    restart(name);
                }
                groups.get(name).run(micros, List.copyOf(groups.keySet()), 20_000);
            }
        }
    }

    private void restart(String name) {
        RaftGroup.Host host = new RaftGroup.Host() {
            @Override
            public void send(String mirror, Bytes message) {
                if (groups.containsKey(mirror)) {
                    inFlight.add(() -> groups.get(mirror).receive(message));
                }
            }

            @Override
            public void store(Bytes state) {
                disks.put(name, state);
            }

            @Override
            public void decided(ClusterConfig config) {
                versions.put(name, config.version());
            }
        };
        groups.put(name, new RaftGroup(voters.get(name), disks.get(name), host, new Random(name.hashCode()), micros));
    }
}
