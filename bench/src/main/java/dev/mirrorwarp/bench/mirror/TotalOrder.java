package dev.mirrorwarp.bench.mirror;

import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.bench.peers.JGroupsCluster;
import dev.mirrorwarp.bench.peers.PlainCodec;
import dev.mirrorwarp.bench.peers.PlainWorld;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * JGroups' SEQUENCER orders three nodes' commands, and each node applies them all. Nothing is sealed or stored.
 *
 * <p>Its one argument is the most bytes in a datagram: {@value #FASTEST_BUNDLE_BYTES} is fastest, though a real path would
 * carry those as fragments.
 */
public final class TotalOrder implements Trial {
    public static final int FASTEST_BUNDLE_BYTES = 60_000;

    /** Events in flight, counted in memory. That costs less than JGroups' credits, and no queue overflows. */
    private static final int WINDOW_EVENTS = 4_096;

    private static final int BURST_EVENTS = 64;
    private static final long PAUSE_NANOS = 1_000_000;

    private static final class Node {
        final CommandSequence script;
        final PlainWorld world = new PlainWorld();
        final AtomicLong applied = new AtomicLong();

        Node(int number) {
            script = new CommandSequence(number, DriverThreads.NODES);
        }
    }

    private final List<Node> nodes =
            IntStream.range(0, DriverThreads.NODES).mapToObj(Node::new).toList();
    private final AtomicLong sent = new AtomicLong();
    private final JGroupsCluster cluster;

    public TotalOrder(List<String> arguments) throws Exception {
        cluster = new JGroupsCluster(
                new JGroupsCluster.Tuning(
                        JGroupsCluster.Order.TOTAL, Integer.parseInt(arguments.get(0)), Duration.ofMillis(200)),
                UnaryOperator.identity(),
                this::apply);
    }

    @Override
    public Map<String, Double> round(Duration length) throws Exception {
        long before = sent.get();
        Meter meter = new Meter();
        DriverThreads.run(node -> {
            while (meter.seconds() < (double) length.toNanos() / 1e9) {
                sendBurst(node);
            }
        });
        DriverThreads.await(() -> appliedByAll() >= sent.get(), "JGroups lost events");
        double events = (double) (sent.get() - before);
        Map<String, Double> figures = Map.of(
                "final_per_second", events / meter.seconds(),
                "cpu_micros_per_event", 1e6 * meter.cpuSeconds() / events / DriverThreads.NODES);
        for (Node node : nodes) {
            Trial.check(node.applied.get() == sent.get(), "JGroups repeated events");
            Trial.check(node.world.agreesWith(nodes.get(0).world), "JGroups' nodes disagree");
        }
        return figures;
    }

    @Override
    public void finish() {
        cluster.close();
    }

    private void sendBurst(int node) throws Exception {
        if (sent.get() - appliedByAll() >= WINDOW_EVENTS) {
            LockSupport.parkNanos(PAUSE_NANOS);
            return;
        }
        sent.addAndGet(BURST_EVENTS);
        for (int i = 0; i < BURST_EVENTS; i++) {
            cluster.send(node, PlainCodec.encode(nodes.get(node).script.next()));
        }
    }

    private void apply(int number, ByteBuffer message) {
        Node node = nodes.get(number);
        node.world.apply(PlainCodec.decode(message));
        node.applied.incrementAndGet();
    }

    private long appliedByAll() {
        return nodes.stream().mapToLong(node -> node.applied.get()).min().orElseThrow();
    }
}
