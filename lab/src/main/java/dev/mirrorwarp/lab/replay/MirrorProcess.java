package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.MemoryDisk;
import dev.mirrorwarp.lab.input.Latencies;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.input.TraceRow;
import dev.mirrorwarp.server.net.Transport;
import dev.mirrorwarp.server.runtime.MirrorDriver;
import dev.mirrorwarp.server.sqlite.SqliteDisk;
import dev.mirrorwarp.sim.Machine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;

/** One mirror of a real replay, in a process of its own. It ends when its input does, so it never outlives the replay. */
public final class MirrorProcess {
    private static final long WATCH_MICROS = MatchDriver.WATCH.toNanos() / 1_000;
    /** Submitting for longer at a stretch would keep the mirror from its peers. */
    private static final long BATCH_MICROS = 5_000;

    private static final int WARM_UP_ROWS = 5_000;

    private final Pipe pipe;
    private final MirrorDriver server;
    private final Message.Start start;
    private final MirrorAgent agent;
    private final LongSupplier elapsedMicros = MirrorDriver.monotonicClock();
    private final BlockingQueue<Message> inbox = new LinkedBlockingQueue<>();
    private long nextWatchMicros;

    private MirrorProcess(Pipe pipe, MirrorDriver server, Message.Start start) {
        this.pipe = pipe;
        this.server = server;
        this.start = start;
        // Messages are written at once, so that the replay learns of a cut before any disk or peer does. The process
        // may be killed at any moment.
        agent = new MirrorAgent(
                start.roster().self(), start.site(), message -> untilReplayEnds(() -> pipe.write(message)));
    }

    /** The one argument says whether to warm up. */
    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> {
            LoggerFactory.getLogger(MirrorProcess.class).error("A mirror failed", fault);
            Runtime.getRuntime().halt(1);
        });
        if (Boolean.parseBoolean(args[0])) {
            warmUp();
        }
        Pipe pipe = new Pipe(System.in, System.out);
        MirrorDriver server = new MirrorDriver(Transport.best(), loopback(0));
        untilReplayEnds(() -> {
            pipe.write(new Message.Listening(server.address().getPort()));
            new MirrorProcess(pipe, server, (Message.Start) pipe.read()).run();
        });
    }

    private void run() throws IOException {
        Machine machine = start.site().machine();
        Game game = TraceGame.create(() -> spin(machine.costMicros()));
        Settings settings =
                new Settings(start.scheme(), start.shedding(), Duration.of(start.deadlineMicros(), ChronoUnit.MICROS));
        Secret secret = new Secret(HexFormat.of().parseHex(start.secret()));
        Disk disk = start.data()
                .<Disk>map(folder -> SqliteDisk.open(Path.of(folder), server::wake))
                .orElseGet(MemoryDisk::new);
        server.start(
                (entropy, now) -> new Mirror(
                        new Mirror.Setup(game, start.roster(), secret, settings, disk, agent.recorder), entropy, now),
                IntStream.range(0, start.ports().size())
                        .boxed()
                        .collect(Collectors.toMap(
                                start.roster().names()::get,
                                i -> loopback(start.ports().get(i)))),
                this::clockMicros);
        new Thread(() -> untilReplayEnds(this::attend), "desk").start();
        while (true) {
            inbox.add(pipe.read());
        }
    }

    private void attend() throws InterruptedException {
        for (long waitMicros = 0; ; ) {
            List<Message> messages = new ArrayList<>();
            Optional.ofNullable(inbox.poll(waitMicros, TimeUnit.MICROSECONDS)).ifPresent(messages::add);
            inbox.drainTo(messages);
            waitMicros = server.call(mirror -> attend(messages, mirror)).join();
        }
    }

    /** Returns how long it may wait before it does so again. */
    private long attend(List<Message> messages, Mirror mirror) {
        messages.forEach(agent::take);
        long now = elapsedMicros.getAsLong();
        if (now >= nextWatchMicros) {
            nextWatchMicros = now + WATCH_MICROS;
            agent.watch(mirror);
        }
        if (!agent.submit(
                command -> mirror.submit(command, clockMicros()),
                () -> elapsedMicros.getAsLong() - now < BATCH_MICROS)) {
            return MatchDriver.RETRY.toNanos() / 1_000;
        }
        return agent.hasRows() ? 0 : nextWatchMicros - now;
    }

    private long clockMicros() {
        return start.site().machine().clockMicros(elapsedMicros.getAsLong());
    }

    /** Warms up the JIT compiler. A cold JVM would interpret the match's first seconds, and distort the figures. */
    private static void warmUp() {
        List<TraceRow> rows = IntStream.rangeClosed(1, WARM_UP_ROWS)
                .mapToObj(n -> new TraceRow(
                        n,
                        2_000L * n,
                        "p" + n % 6,
                        n % 7 == 0 ? List.of("k0") : List.of(),
                        List.of(),
                        List.of("k" + n % 6)))
                .toList();
        MeshSpec mesh =
                MeshSpec.of(Latencies.builtIn(List.of()), new MeshSpec.Conditions(0.05, 0, 0, 0), Settings.DEFAULT, 1);
        new SimulatedDriver().play(new Trace(rows), mesh);
    }

    private interface Task {
        void run() throws IOException, InterruptedException;
    }

    private static void untilReplayEnds(Task task) {
        try {
            task.run();
        } catch (IOException | InterruptedException pipeClosed) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static void spin(long micros) {
        for (long end = System.nanoTime() + micros * 1_000; micros > 0 && System.nanoTime() < end; ) {
            Thread.onSpinWait();
        }
    }

    static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }
}
