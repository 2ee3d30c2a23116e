package dev.mirrorwarp.bench.crowd;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.bench.players.LightSocket;
import dev.mirrorwarp.bench.players.Scratch;
import dev.mirrorwarp.bench.stage.Meter;
import dev.mirrorwarp.bench.stage.Trial;
import dev.mirrorwarp.core.Mirror;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Three durable mirrors and a crowd of the size that its one argument gives, all in this JVM. */
public final class CrowdTrial implements Trial {
    static final String NOT_FINAL = "moves_not_final";
    static final String DELAY = "delay_p99_ms";
    static final String SEEN = "send_to_seen_p99_ms";

    private static final int MIRRORS = 3;
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Scratch scratch = new Scratch();
    private final List<MirrorServer> servers = new ArrayList<>();
    private final List<Watch> watches =
            Stream.generate(Watch::new).limit(MIRRORS).toList();
    private final Crowd crowd;

    public CrowdTrial(List<String> arguments) throws Exception {
        int players = Integer.parseInt(arguments.get(0));
        Plaza plaza = new Plaza(players);
        startMesh(plaza.game());
        crowd = new Crowd(
                plaza,
                players,
                servers.stream().map(server -> server.address().getPort()).toList(),
                ask(
                        servers.get(0),
                        mirror -> mirror.rules().table(Plaza.POSITION).number()));
    }

    @Override
    public Map<String, Double> round(Duration length) throws InterruptedException {
        watches.forEach(Watch::takeDelaysMicros);
        long finals = finals();
        long reruns = total(Counter.RERUNS);
        long skipped = total(Counter.SKIPPED);
        long meshBytes = total(Counter.BYTES_SENT);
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
        awaitFinals(finals + moves);
        figures.put(NOT_FINAL, (double) Math.abs(finals + moves - finals()));
        figures.put(
                DELAY,
                watches.stream()
                        .mapToDouble(watch -> p99Millis(watch.takeDelaysMicros()))
                        .max()
                        .orElseThrow());
        figures.put(SEEN, p99Millis(crowd.seenMicros()));
        figures.put("mirror_reruns_per_second", (double) (total(Counter.RERUNS) - reruns) / MIRRORS / seconds);
        figures.put("mirror_bytes_per_second", (double) (total(Counter.BYTES_SENT) - meshBytes) / MIRRORS / seconds);
        figures.put("share_skipped", (double) (total(Counter.SKIPPED) - skipped) / MIRRORS / moves);
        return figures;
    }

    @Override
    public void finish() throws IOException {
        Trial.check(watches.stream().allMatch(watches.get(0)::agreesWith), "the mirrors' hashes differ");
        servers.forEach(MirrorServer::kill);
        crowd.disperse();
        scratch.close();
    }

    private void startMesh(Game game) throws InterruptedException {
        String secret = UUID.randomUUID().toString();
        for (Watch watch : watches) {
            String name = "mirror-" + servers.size();
            servers.add(MirrorServer.builder(game)
                    .name(name)
                    .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .meshSecret(secret)
                    .dataDirectory(scratch.resolve(name))
                    .hooks(new Hooks().listener(watch))
                    .bind());
        }
        List<Member> mesh = servers.stream().map(MirrorServer::member).toList();
        servers.forEach(server -> server.start(mesh));
        while (!servers.stream().allMatch(server -> ask(server, Mirror::isInSync))) {
            Thread.sleep(10);
        }
    }

    private void awaitFinals(long count) throws InterruptedException {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while (finals() < count && System.nanoTime() - end < 0) {
            crowd.look();
            Thread.sleep(1);
        }
    }

    /** How many moves are final on every mirror. */
    private long finals() {
        return watches.stream().mapToLong(Watch::count).min().orElseThrow();
    }

    private long total(Counter counter) {
        return servers.stream()
                .mapToLong(server -> ask(server, mirror -> mirror.counters().get(counter)))
                .sum();
    }

    private static <T> T ask(MirrorServer server, Function<Mirror, T> question) {
        return server.engine().call(question).join();
    }

    /** With no sample at all, nothing was in time. */
    private static double p99Millis(Histogram micros) {
        return micros.getTotalCount() == 0
                ? (double) PATIENCE.toMillis()
                : (double) micros.getValueAtPercentile(99) / 1e3;
    }
}
