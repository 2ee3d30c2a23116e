package dev.mirrorwarp.bench.link;

import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.core.link.Roster;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Three nodes that send each other all that the production link carries, sealed and with an event's whole header. */
public final class MirrorwarpLink implements Trial {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final int PATIENCE_SECONDS = 30;

    private final List<LinkNode> nodes;

    public MirrorwarpLink(List<String> arguments) {
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        nodes = IntStream.range(0, NAMES.size())
                .mapToObj(self -> new LinkNode(new Roster(NAMES, self), secret))
                .toList();
        nodes.forEach(node -> node.start(nodes));
    }

    @Override
    public Map<String, Double> round(Duration length) throws InterruptedException {
        long before = total(node -> node.received().events());
        long retransmits = total(LinkNode::retransmits);
        Meter meter = new Meter();
        nodes.forEach(node -> node.setSending(true));
        Thread.sleep(length.toMillis());
        nodes.forEach(node -> node.setSending(false));
        while (!nodes.stream().allMatch(this::hasAll)) {
            Trial.check(
                    meter.seconds() < (double) (length.toSeconds() + PATIENCE_SECONDS), "events were lost or changed");
            Thread.sleep(1);
        }
        double delivered = (double) (total(node -> node.received().events()) - before);
        return Map.of(
                "delivered_per_second", delivered / nodes.size() / meter.seconds(),
                "cpu_micros_per_event", 1e6 * meter.cpuSeconds() / delivered,
                "retransmitted_percent", 100.0 * (double) (total(LinkNode::retransmits) - retransmits) / delivered);
    }

    @Override
    public void finish() {
        nodes.forEach(LinkNode::close);
    }

    private boolean hasAll(LinkNode node) {
        LinkNode.Count sent = nodes.stream()
                .filter(other -> other != node)
                .map(LinkNode::sent)
                .reduce(LinkNode.Count::plus)
                .orElseThrow();
        return node.received().equals(sent);
    }

    private long total(ToLongFunction<LinkNode> count) {
        return nodes.stream().mapToLong(count).sum();
    }
}
