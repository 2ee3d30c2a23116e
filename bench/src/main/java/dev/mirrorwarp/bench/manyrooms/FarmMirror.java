package dev.mirrorwarp.bench.manyrooms;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.bench.players.FinalCommands;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.HdrHistogram.Recorder;

/** The one mirror in this JVM, which holds a {@link FarmWorld} and has default settings. */
final class FarmMirror {
    /** How long it may take to read or copy the world. */
    static final Duration PATIENCE = Duration.ofMinutes(8);

    final MirrorServer server;

    private final FarmWorld world;
    private final FinalCommands finals = new FinalCommands();
    private final AtomicLong accepted = new AtomicLong();

    /** Starts it, and waits until it serves the whole world. */
    FarmMirror(String name, FarmWorld world, List<Member> others) {
        this.world = world;
        server = MirrorServer.builder(FarmGame.GAME)
                .name(name)
                .port(0)
                .meshSecret(world.meshSecret())
                .dataDirectory(world.directory())
                .hooks(new Hooks().listener(finals))
                .bind();
        List<Member> mesh = new ArrayList<>(others);
        mesh.add(server.member());
        server.start(mesh);
        DriverThreads.await(() -> ask(Mirror::isServing), PATIENCE, "the mirror " + name + " never served");
        checkRoomCount();
    }

    static double secondsSinceProcessStart() {
        return (double) ManagementFactory.getRuntimeMXBean().getUptime() / 1e3;
    }

    /** The whole JVM's heap in use after a full collection. */
    static double heapMegabytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return (double) ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6;
    }

    <T> T ask(Function<Mirror, T> question) {
        return server.engine().call(question).join();
    }

    /** Submits a command. The result says whether it has run: if so, the time until then has been recorded. */
    CompletableFuture<Boolean> tend(int room, PlayerId player, long number, Recorder delaysMicros) {
        Command command = new Command(FarmWorld.nameOf(room), player, number, new FarmGame.Tend());
        long startNanos = System.nanoTime();
        return server.engine().submit(command).thenApply(verdict -> {
            if (verdict != Verdict.ACCEPTED) {
                return false;
            }
            delaysMicros.recordValue((System.nanoTime() - startNanos) / 1_000);
            accepted.incrementAndGet();
            return true;
        });
    }

    /** Checks that every command that ran has applied for good, and that no room has come or gone. */
    void finish() {
        DriverThreads.await(() -> finals.count() == accepted.get(), "the mirror lost events, or their rules failed");
        checkRoomCount();
        server.close();
    }

    private void checkRoomCount() {
        long rooms = ask(Mirror::roomCount);
        Trial.check(rooms == world.rooms(), "a mirror has " + rooms + " rooms, and not " + world.rooms());
    }
}
