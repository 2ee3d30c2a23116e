package dev.mirrorwarp.bench.duel;

import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.mesh.DurableMesh;
import dev.mirrorwarp.bench.mesh.FinalCounter;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Listener;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** Mirrors that play the duel. */
public final class DuelMesh {
    private record Sample(FinalCounter.Mark mark, long skipped, long reruns, int held) {}

    private final DurableMesh mesh;
    private final List<LoadGenerator> loads;

    /** Nobody acts until {@link #offer}. */
    public DuelMesh(int mirrors) throws IOException {
        mesh = new DurableMesh(
                DuelGame.GAME, Collections.nCopies(mirrors, new Listener() {}), UnaryOperator.identity());
        loads = mesh.servers().stream()
                .map(server -> new LoadGenerator(server.engine()))
                .toList();
    }

    /** Offers the mesh this many commands a second from now on. An infinite rate offers as many as the mesh accepts. */
    public void offer(int players, int rooms, double perSecond) {
        for (int node = 0; node < loads.size(); node++) {
            loads.get(node).offer(new CommandSequence(node, loads.size(), players, rooms), perSecond / loads.size());
        }
    }

    public long accepted() {
        return loads.stream().mapToLong(load -> load.accepted.get()).sum();
    }

    /** How many rooms have final rows on every mirror, awake or asleep. */
    public long rooms() {
        return Collections.min(mesh.ask((mirror, counter) -> counter.roomsFilled()));
    }

    /** Waits this long, and returns what the mirrors did meanwhile. */
    public Map<String, Double> probe(Duration length) throws InterruptedException {
        List<Sample> before = sample();
        long offered = offered();
        long allocated = Meter.allocatedBytes();
        Meter meter = new Meter();
        Thread.sleep(length.toMillis());
        double cores = meter.cpuSeconds() / meter.seconds();
        double bytesPerSecond = (double) (Meter.allocatedBytes() - allocated) / meter.seconds();
        double offeredPerSecond = (double) (offered() - offered) / meter.seconds();
        List<Sample> after = sample();

        ToDoubleFunction<ToLongFunction<Sample>> rise =
                count -> (double) (after.stream().mapToLong(count).sum()
                        - before.stream().mapToLong(count).sum());
        double events = rise.applyAsDouble(sample -> sample.mark.events());
        Trial.check(events > 0, "nothing became final");
        // Events become final a cut at a time, so the interval is measured from one final cut to another.
        double perSecond = events / (rise.applyAsDouble(sample -> sample.mark.nanos()) / 1e9);
        return Map.of(
                "offered_per_second",
                offeredPerSecond,
                "final_per_second",
                perSecond,
                "cpu_micros_per_event",
                1e6 * cores / perSecond / loads.size(),
                "allocated_bytes_per_event",
                bytesPerSecond / perSecond / loads.size(),
                "skipped_percent",
                100 * rise.applyAsDouble(Sample::skipped) / events,
                "reruns_per_event",
                rise.applyAsDouble(Sample::reruns) / events,
                "keys_and_events_held",
                after.stream().mapToDouble(Sample::held).max().orElseThrow());
    }

    /** Stops the load, and checks that every accepted command became final on every mirror, with the same hashes. */
    public void finish() {
        try (mesh) {
            loads.forEach(LoadGenerator::stop);
            mesh.awaitFinal(accepted());
        }
    }

    private long offered() {
        return loads.stream().mapToLong(load -> load.offered.get()).sum();
    }

    private List<Sample> sample() {
        return mesh.ask((mirror, counter) -> new Sample(
                counter.mark(),
                mirror.counters().get(Counter.SKIPPED),
                mirror.counters().get(Counter.RERUNS),
                mirror.size()));
    }
}
