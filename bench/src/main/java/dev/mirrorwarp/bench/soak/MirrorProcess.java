package dev.mirrorwarp.bench.soak;

import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.players.FinalCommands;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Listeners;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.json.JsonMapper;

/**
 * One durable mirror, as a {@link ChildProcess}. It greets with its {@link Ports}. The first question starts it, with the mesh
 * that is in {@value #MESH_FILE} by then, and it answers each later one with a {@link Sample}.
 */
public final class MirrorProcess {
    static final String MESH_FILE = "mesh.json";
    static final JsonMapper JSON = new JsonMapper();

    /** A minute's worth. Keeping all would be a leak of the benchmark's own. */
    private static final int HASHES_KEPT = 300;

    record Ports(String name, int mirrors, int players) {}

    record Sample(Map<String, Double> resources, long finalCommands, long roomsClosed, Map<Long, Long> hashesByCut) {}

    private MirrorProcess() {}

    /** Takes the mesh's folder, this mirror's name and the mesh secret. */
    @SuppressWarnings("CatchAndPrintStackTrace") // The mirror's threads would keep a failed JVM alive.
    public static void main(String[] arguments) {
        try {
            run(Path.of(arguments[0]), arguments[1], arguments[2]);
        } catch (Throwable e) {
            e.printStackTrace();
            System.exit(1);
        }
    }

    private static void run(Path folder, String name, String secret) throws IOException {
        FinalCommands commands = new FinalCommands();
        AtomicLong roomsClosed = new AtomicLong();
        ConcurrentNavigableMap<Long, Long> hashes = new ConcurrentSkipListMap<>();
        Listener hashKeeper = new Listener() {
            @Override
            public void finalized(Cut cut, long gameMicros) {
                hashes.put(cut.number(), cut.hash());
                hashes.headMap(cut.number() - HASHES_KEPT).clear();
            }
        };
        MirrorServer server = MirrorServer.builder(TagGame.game(roomsClosed::incrementAndGet))
                .name(name)
                .port(0)
                // Clients are then told the port, which those behind a relay could not guess.
                .datagramListen(loopback(0))
                .meshSecret(secret)
                .dataDirectory(folder.resolve(name))
                .hooks(new Hooks().listener(new Listeners(commands, hashKeeper)))
                .bind();
        answer(new Ports(
                name, server.member().address().getPort(), server.address().getPort()));
        if (System.in.read() >= 0) {
            List<Ports> mesh = List.of(JSON.readValue(Files.readString(folder.resolve(MESH_FILE)), Ports[].class));
            // No URLs, so a player whose line is cut cannot go round it.
            server.start(mesh.stream()
                    .map(mirror -> new Member(mirror.name, loopback(mirror.mirrors), null))
                    .toList());
            answer("started");
        }
        while (System.in.read() >= 0) {
            answer(new Sample(ResourceUse.measure(folder.resolve(name)), commands.count(), roomsClosed.get(), hashes));
        }
        server.kill();
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    private static void answer(Object value) {
        System.out.println(JSON.writeValueAsString(value));
    }
}
