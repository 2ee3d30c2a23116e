package dev.mirrorwarp.bench.wan;

import dev.mirrorwarp.bench.duel.Duel;
import dev.mirrorwarp.bench.duel.Script;
import dev.mirrorwarp.bench.peers.Crew;
import dev.mirrorwarp.bench.stage.Trial;
import dev.mirrorwarp.core.Listener;
import dev.mirrorwarp.core.Mirror;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.players.Command;
import dev.mirrorwarp.core.players.Verdict;
import dev.mirrorwarp.core.timeline.Cut;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.agrona.IoUtil;

/** Three whole mirrors with default settings and disks. An event counts as applied when its rule first runs. */
public final class MirrorwarpWan extends WanTrial {
    private final Path folder = Files.createTempDirectory("mirrorwarp-bench");
    private final Map<Stamp, Long> serials = new ConcurrentHashMap<>();
    private final List<Watcher> watchers =
            IntStream.range(0, Crew.NODES).mapToObj(Watcher::new).toList();
    private final List<MirrorServer> servers = new ArrayList<>();
    private volatile Verdict refusal = Verdict.ACCEPTED;

    public MirrorwarpWan(List<String> arguments) throws IOException {
        String secret = UUID.randomUUID().toString();
        for (Watcher watcher : watchers) {
            String name = "mirror-" + watcher.node;
            servers.add(MirrorServer.builder(Duel.GAME)
                    .name(name)
                    .port(0)
                    .meshSecret(secret)
                    .dataDirectory(folder.resolve(name))
                    .hooks(new Hooks().listener(watcher))
                    .bind());
        }
        List<Member> members = servers.stream()
                .map(MirrorServer::member)
                .map(member -> member.via(link.standInFor(member.address())))
                .toList();
        servers.forEach(server -> server.start(members));
        Crew.await(
                () -> servers.stream()
                        .allMatch(
                                server -> server.engine().call(Mirror::isInSync).join()),
                "the mirrors never met");
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A mirror that has stopped loses events, and the trial fails.
    void send(long serial, Script.Act act) {
        Trial.check(refusal == Verdict.ACCEPTED, "a mirror refused a command: " + refusal);
        servers.get(Stopwatch.homeOf(serial))
                .engine()
                .submit(new Command("duel", act.player(), serial + 1, act.command()))
                .thenAccept(verdict -> {
                    if (verdict != Verdict.ACCEPTED) {
                        refusal = verdict;
                    }
                });
    }

    @Override
    void drainAndStop(long events) {
        try {
            Crew.await(
                    () -> watchers.stream().allMatch(watcher -> watcher.finalEvents.get() == events),
                    "the mirrors lost events");
            Map<Long, Long> agreed = new HashMap<>();
            for (Watcher watcher : watchers) {
                watcher.hashesByCut.forEach((cut, hash) -> Trial.check(
                        agreed.computeIfAbsent(cut, first -> hash).equals(hash), "the hashes differ at cut " + cut));
            }
        } finally {
            servers.forEach(MirrorServer::kill);
            IoUtil.delete(folder.toFile(), false);
        }
    }

    private final class Watcher implements Listener {
        final int node;
        final AtomicLong finalEvents = new AtomicLong();
        final Map<Long, Long> hashesByCut = new ConcurrentHashMap<>();

        Watcher(int node) {
            this.node = node;
        }

        @Override
        public void stamped(Event event) {
            serials.put(event.stamp(), event.header().number() - 1);
        }

        @Override
        public void ran(Stamp stamp, long delayMicros, boolean readState) {
            Long serial = serials.get(stamp);
            if (serial != null) {
                stopwatch.stop(serial, node, System.nanoTime());
            }
        }

        @Override
        public void finalized(Cut cut, long gameMicros) {
            hashesByCut.put(cut.number(), cut.hash());
            finalEvents.addAndGet(cut.receipts().size());
        }
    }
}
