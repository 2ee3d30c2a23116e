package dev.mirrorwarp.bench.wan;

import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.bench.peers.JGroupsCluster;
import java.time.Duration;
import java.util.List;

/** JGroups in each sender's order, which is quicker than its total order. */
public final class JGroupsWan extends WanTrial {
    /** Asking more often than this gains nothing. Each request is repeated for a round trip, which costs bytes. */
    private static final JGroupsCluster.Tuning TUNING =
            new JGroupsCluster.Tuning(JGroupsCluster.Order.FIFO, 1_400, Duration.ofMillis(2));

    private final List<FifoNode> nodes = FifoNode.all(1, stopwatch);
    private final JGroupsCluster cluster;

    public JGroupsWan(List<String> arguments) throws Exception {
        cluster = new JGroupsCluster(
                TUNING, link::standInFor, (node, message) -> nodes.get(node).receive(message));
    }

    @Override
    void send(long serial, CommandSequence.Act act) throws Exception {
        cluster.send(Stopwatch.homeOf(serial), FifoNode.encode(serial, act));
    }

    @Override
    void drainAndStop(long events) {
        DriverThreads.await(() -> nodes.stream().allMatch(node -> node.hasAll(events)), "JGroups lost events");
        cluster.close();
    }
}
