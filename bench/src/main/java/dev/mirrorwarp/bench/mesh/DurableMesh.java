package dev.mirrorwarp.bench.mesh;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.bench.harness.TempFolder;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Listeners;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Whole mirrors in this JVM, with default settings, sealed links on loopback, and SQLite in a temporary folder. */
public final class DurableMesh implements AutoCloseable {
    private final TempFolder temp = new TempFolder();
    private final List<MirrorServer> servers = new ArrayList<>();
    private final List<FinalCounter> finalCounters = new ArrayList<>();

    /**
     * Starts a mirror for each listener, and waits until all are in step.
     *
     * @param via gives the address at which the others reach a mirror's socket
     */
    public DurableMesh(Game game, List<? extends Listener> listeners, UnaryOperator<InetSocketAddress> via)
            throws IOException {
        String secret = UUID.randomUUID().toString();
        for (Listener listener : listeners) {
            String name = "mirror-" + servers.size();
            FinalCounter finals = new FinalCounter();
            finalCounters.add(finals);
            servers.add(MirrorServer.builder(game)
                    .name(name)
                    .port(0)
                    .meshSecret(secret)
                    .dataDirectory(temp.resolve(name))
                    .hooks(new Hooks().listener(new Listeners(finals, listener)))
                    .bind());
        }
        List<Member> members = servers.stream()
                .map(MirrorServer::member)
                .map(member -> member.via(via.apply(member.address())))
                .toList();
        servers.forEach(server -> server.start(members));
        DriverThreads.await(() -> !ask((mirror, finals) -> mirror.isInSync()).contains(false), "the mirrors never met");
    }

    public List<MirrorServer> servers() {
        return servers;
    }

    /** Asks each mirror on its own thread. */
    public <T> List<T> ask(BiFunction<Mirror, FinalCounter, T> question) {
        List<CompletableFuture<T>> answers = IntStream.range(0, servers.size())
                .mapToObj(number ->
                        servers.get(number).engine().call(mirror -> question.apply(mirror, finalCounters.get(number))))
                .toList();
        return answers.stream().map(CompletableFuture::join).toList();
    }

    public long total(Counter counter) {
        return ask((mirror, finals) -> mirror.counters().get(counter)).stream()
                .mapToLong(count -> count)
                .sum();
    }

    /** Waits until exactly this many events are final on every mirror. */
    public void awaitFinal(long events) {
        DriverThreads.await(
                () -> finalCounters.stream().allMatch(finals -> finals.mark().events() == events),
                "the mirrors lost events");
    }

    /** Stops the mirrors, and checks that they agreed on every cut. */
    @Override
    public void close() {
        servers.forEach(MirrorServer::kill);
        temp.close();
        Map<Long, Long> agreed = new HashMap<>();
        for (FinalCounter finals : finalCounters) {
            Trial.check(!finals.hashesByCut.isEmpty(), "a mirror made nothing final");
            finals.hashesByCut.forEach((cut, hash) -> Trial.check(
                    agreed.computeIfAbsent(cut, first -> hash).equals(hash), "the hashes differ at cut " + cut));
        }
    }
}
