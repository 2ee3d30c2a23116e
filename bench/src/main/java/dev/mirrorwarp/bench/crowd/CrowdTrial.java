package dev.mirrorwarp.bench.crowd;

import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.mesh.DurableMesh;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.bench.players.LightSocket;
import dev.mirrorwarp.core.health.Counter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Three durable mirrors and a crowd of the size that its one argument gives, all in this JVM. */
public final class CrowdTrial implements Trial {
    static final String NOT_FINAL = "moves_not_final";
    static final String DELAY = "delay_p99_ms";
    static final String SEEN = "send_to_seen_p99_ms";

    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final DurableMesh mesh;
    private final List<MirrorProbe> probes =
            Stream.generate(MirrorProbe::new).limit(DriverThreads.NODES).toList();
    private final Crowd crowd;

    public CrowdTrial(List<String> arguments) throws Exception {
        int players = Integer.parseInt(arguments.get(0));
        PlazaGame plaza = new PlazaGame(players);
        mesh = new DurableMesh(plaza.game(), probes, UnaryOperator.identity());
        crowd = new Crowd(
                plaza,
                players,
                mesh.servers().stream()
                        .map(server -> server.address().getPort())
                        .toList(),
                mesh.ask((mirror, counter) ->
                                mirror.rules().table(PlazaGame.POSITION).number())
                        .get(0));
    }

    @Override
    public Map<String, Double> round(Duration length) throws InterruptedException {
        probes.forEach(MirrorProbe::takeDelaysMicros);
        long acceptedBefore = accepted();
        long reruns = mesh.total(Counter.RERUNS);
        long skipped = mesh.total(Counter.SKIPPED);
        long meshBytes = mesh.total(Counter.BYTES_SENT);
        double bytes = crowd.perPlayer(LightSocket::bytesReceived);
        double updates = crowd.perPlayer(LightSocket::messagesReceived);
        Meter meter = new Meter();

        int moves = crowd.walk(length, Crowd.MOVES_PER_SECOND);

        double seconds = meter.seconds();
        Map<String, Double> figures = new HashMap<>();
        figures.put("cores", meter.cpuSeconds() / seconds);
        figures.put("client_bytes_per_second", (crowd.perPlayer(LightSocket::bytesReceived) - bytes) / seconds);
        figures.put("client_updates_per_second", (crowd.perPlayer(LightSocket::messagesReceived) - updates) / seconds);
        figures.put("players_in_sight", crowd.playersInSight());
        awaitFinals(acceptedBefore + moves);
        figures.put(NOT_FINAL, (double) Math.max(0, acceptedBefore + moves - finals()));
        figures.put(
                DELAY,
                probes.stream()
                        .mapToDouble(probe -> p99Millis(probe.takeDelaysMicros()))
                        .max()
                        .orElseThrow());
        figures.put(SEEN, p99Millis(crowd.seenMicros()));
        figures.put(
                "mirror_reruns_per_second",
                (double) (mesh.total(Counter.RERUNS) - reruns) / DriverThreads.NODES / seconds);
        figures.put(
                "mirror_bytes_per_second",
                (double) (mesh.total(Counter.BYTES_SENT) - meshBytes) / DriverThreads.NODES / seconds);
        figures.put(
                "skipped_percent",
                100.0 * (double) (mesh.total(Counter.SKIPPED) - skipped) / DriverThreads.NODES / moves);
        return figures;
    }

    @Override
    public void finish() {
        DriverThreads.await(() -> finals() == accepted(), "the mirrors lost moves that they had accepted");
        mesh.close();
        crowd.disperse();
    }

    private void awaitFinals(long count) throws InterruptedException {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while (finals() < count && System.nanoTime() - end < 0) {
            crowd.look();
            Thread.sleep(1);
        }
    }

    private long accepted() {
        return probes.stream().mapToLong(probe -> probe.accepted.get()).sum();
    }

    /** How many moves are final on every mirror. */
    private long finals() {
        return probes.stream().mapToLong(MirrorProbe::count).min().orElseThrow();
    }

    /** The 99th percentile in milliseconds. With no samples, it is the time that we waited for them. */
    private static double p99Millis(Histogram micros) {
        return micros.getTotalCount() == 0
                ? (double) PATIENCE.toMillis()
                : (double) micros.getValueAtPercentile(99) / 1e3;
    }
}
