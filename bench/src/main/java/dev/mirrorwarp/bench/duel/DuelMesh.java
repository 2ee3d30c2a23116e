package dev.mirrorwarp.bench.duel;

import dev.mirrorwarp.bench.stage.Meter;
import dev.mirrorwarp.bench.stage.Trial;
import dev.mirrorwarp.core.Mirror;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole mirrors in this JVM, with default settings, sealed links on loopback, and SQLite in a temporary folder. */
public final class DuelMesh {
    private record Sample(Tally.Mark mark, long skipped, long reruns) {}

    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Path folder = Files.createTempDirectory("mirrorwarp-bench");
    private final List<MirrorServer> servers = new ArrayList<>();
    private final List<Tally> tallies = new ArrayList<>();
    private final List<Load> loads = new ArrayList<>();

    public DuelMesh(int mirrors) throws IOException, InterruptedException {
        String secret = UUID.randomUUID().toString();
        for (int number = 0; number < mirrors; number++) {
            tallies.add(new Tally());
            servers.add(MirrorServer.builder(Duel.GAME)
                    .name("mirror-" + number)
                    .port(0)
                    .meshSecret(secret)
                    .dataDirectory(folder.resolve("mirror-" + number))
                    .hooks(new Hooks().listener(tallies.get(number)))
                    .bind());
        }
        List<Member> members = servers.stream().map(MirrorServer::member).toList();
        servers.forEach(server -> server.start(members));
        await(
                "the mirrors never met",
                () -> servers.stream()
                        .allMatch(
                                server -> server.engine().call(Mirror::isInSync).join()));
    }

    /** Offers the mesh this many commands a second from now on. */
    public void play(int players, int rooms, double perSecond) {
        for (int number = 0; number < servers.size(); number++) {
            loads.add(new Load(
                    servers.get(number).engine(),
                    new Script(number, servers.size(), players, rooms),
                    perSecond / servers.size()));
        }
    }

    /** Waits this long, and returns what the mirrors did meanwhile. */
    public Map<String, Double> watch(Duration length) throws InterruptedException {
        List<Sample> before = sample();
        long offered = offered();
        Meter meter = new Meter();
        Thread.sleep(length.toMillis());
        double cores = meter.cpuSeconds() / meter.seconds();
        if (loads.isEmpty()) {
            return Map.of("percent_of_a_core", 100 * cores / servers.size());
        }
        double offeredPerSecond = (double) (offered() - offered) / meter.seconds();
        List<Sample> after = sample();

        ToDoubleFunction<ToLongFunction<Sample>> rise =
                count -> (double) (after.stream().mapToLong(count).sum()
                        - before.stream().mapToLong(count).sum());
        double events = rise.applyAsDouble(sample -> sample.mark.events());
        Trial.check(events > 0, "nothing became final");
        // Finality comes in steps, so the time is from one step to another.
        double perSecond = events / (rise.applyAsDouble(sample -> sample.mark.nanos()) / 1e9);
        return Map.of(
                "offered_per_second", offeredPerSecond,
                "final_per_second", perSecond,
                "cpu_micros_per_event", 1e6 * cores / perSecond / servers.size(),
                "skipped_percent", 100 * rise.applyAsDouble(Sample::skipped) / events,
                "reruns_per_event", rise.applyAsDouble(Sample::reruns) / events);
    }

    /** Stops the load, and checks that every accepted command became final on every mirror, with the same hashes. */
    public void finish() throws IOException, InterruptedException {
        try {
            loads.forEach(Load::stop);
            long accepted =
                    loads.stream().mapToLong(load -> load.accepted.get()).sum();
            await("events were lost", () -> tallies.stream().allMatch(tally -> tally.mark.events() == accepted));
            Map<Long, Long> hashes = new HashMap<>();
            for (Tally tally : tallies) {
                tally.hashesByCut.forEach((cut, hash) -> Trial.check(
                        hashes.computeIfAbsent(cut, first -> hash).equals(hash), "the hashes differ at cut " + cut));
            }
        } finally {
            servers.forEach(MirrorServer::kill);
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private long offered() {
        return loads.stream().mapToLong(load -> load.offered.get()).sum();
    }

    private List<Sample> sample() {
        List<CompletableFuture<Sample>> samples = IntStream.range(0, servers.size())
                .mapToObj(number -> servers.get(number)
                        .engine()
                        .call(mirror -> new Sample(
                                tallies.get(number).mark,
                                mirror.counters().get(Counter.SKIPPED),
                                mirror.counters().get(Counter.RERUNS))))
                .toList();
        return samples.stream().map(CompletableFuture::join).toList();
    }

    private static void await(String otherwise, BooleanSupplier condition) throws InterruptedException {
        Meter meter = new Meter();
        while (!condition.getAsBoolean()) {
            Trial.check(meter.seconds() < (double) PATIENCE.toSeconds(), otherwise);
            Thread.sleep(20);
        }
    }
}
