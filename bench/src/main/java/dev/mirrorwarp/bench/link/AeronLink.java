package dev.mirrorwarp.bench.link;

import dev.mirrorwarp.bench.duel.DuelGame;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.harness.TrialSpec;
import dev.mirrorwarp.bench.peers.AeronNode;
import dev.mirrorwarp.bench.peers.DriverThreads;
import io.aeron.logbuffer.FragmentHandler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.SleepingIdleStrategy;
import org.agrona.concurrent.UnsafeBuffer;

/** Three Aeron nodes, each sending to the other two as fast as flow control allows. Nothing is sealed. */
public final class AeronLink implements Trial {
    private static final int BURST_EVENTS = 2_048;
    private static final int SENDS_PER_STATUS_POLL = 32;

    /** The drivers' threads are the bottleneck, so one thread serves all three nodes, and sleeps when it can. */
    private final IdleStrategy idle = new SleepingIdleStrategy(500_000);

    private final List<Node> nodes;

    public AeronLink(List<String> arguments) throws IOException {
        nodes = AeronNode.mesh(
                        1,
                        driver -> AeronNode.forThroughput(driver)
                                .sendToStatusMessagePollRatio(SENDS_PER_STATUS_POLL)
                                .mtuLength(Integer.parseInt(arguments.get(0))),
                        UnaryOperator.identity())
                .stream()
                .map(Node::new)
                .toList();
    }

    /** This trial, with the options that Aeron's JVM needs. */
    public static TrialSpec spec(String name, int mtuBytes) {
        return AeronNode.withJvmOptions(TrialSpec.of(name, AeronLink.class, mtuBytes));
    }

    @Override
    public Map<String, Double> round(Duration length) {
        long before = sum(node -> node.received);
        Meter meter = new Meter();
        while (meter.seconds() < (double) length.toNanos() / 1e9) {
            idle.idle((int) sum(node -> node.send() + node.poll()));
        }
        long sent = sum(node -> node.sent);
        DriverThreads.await(
                () -> {
                    nodes.forEach(Node::poll);
                    return sum(node -> node.received) >= (DriverThreads.NODES - 1) * sent;
                },
                "Aeron lost events");
        double delivered = (double) (sum(node -> node.received) - before);
        Map<String, Double> figures = Map.of(
                "delivered_per_second", delivered / DriverThreads.NODES / meter.seconds(),
                "cpu_micros_per_event", 1e6 * meter.cpuSeconds() / delivered);
        long sentSum = sum(node -> node.sentSum);
        for (Node node : nodes) {
            Trial.check(
                    node.received == sent - node.sent && node.receivedSum == sentSum - node.sentSum,
                    "Aeron delivered other events than were sent");
        }
        return figures;
    }

    @Override
    public void finish() {
        nodes.forEach(node -> node.aeron.close());
    }

    private long sum(ToLongFunction<Node> figure) {
        return nodes.stream().mapToLong(figure).sum();
    }

    /** Each event starts with its serial number. Sender and receiver both sum these, to detect a loss. */
    private static final class Node {
        final AeronNode aeron;
        long sent;
        long sentSum;
        long received;
        long receivedSum;

        private final UnsafeBuffer event = new UnsafeBuffer(ByteBuffer.allocateDirect(DuelGame.COMMAND_BYTES));
        private final FragmentHandler inbox = (buffer, offset, length, header) -> {
            received++;
            receivedSum += buffer.getLong(offset);
        };

        Node(AeronNode aeron) {
            this.aeron = aeron;
        }

        int send() {
            for (int count = 0; count < BURST_EVENTS; count++) {
                event.putLong(0, sent + 1);
                if (!aeron.offer(0, event)) {
                    return count;
                }
                sentSum += ++sent;
            }
            return BURST_EVENTS;
        }

        int poll() {
            return aeron.poll(inbox);
        }
    }
}
