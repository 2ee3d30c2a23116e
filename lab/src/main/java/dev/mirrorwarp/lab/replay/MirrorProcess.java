package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.Mirror;
import dev.mirrorwarp.core.Settings;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.players.Verdict;
import dev.mirrorwarp.core.storage.MemoryDisk;
import dev.mirrorwarp.lab.input.Latencies;
import dev.mirrorwarp.lab.input.Row;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.server.Transport;
import dev.mirrorwarp.server.UdpMirror;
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
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;

/** One mirror of a real replay, in a process of its own. It ends when its input does, so it never outlives the replay. */
public final class MirrorProcess {
    private static final Duration WATCH = Duration.ofMillis(50);
    private static final int MAX_BATCH = 1_024;
    private static final int WARM_UP_ROWS = 5_000;

    private final Pipe pipe;
    private final UdpMirror server;
    private final Pipe.Start start;
    private final Recorder.History history;
    private final Recorder recorder;
    private final LongSupplier elapsedMicros = UdpMirror.monotonicClock();

    /** Rows wait here, not in the pipe, so that a mirror that refuses them does not hold up the others' players. */
    private final BlockingQueue<Row> due = new LinkedBlockingQueue<>();

    private MirrorProcess(Pipe pipe, UdpMirror server, Pipe.Start start) {
        this.pipe = pipe;
        this.server = server;
        this.start = start;
        history = start.folder()
                .<Recorder.History>map(folder -> new HistoryFiles(Path.of(folder)))
                .orElse(Recorder.History.IGNORED);
        recorder = new Recorder(start.roster().self(), start.site(), history);
    }

    public static void main(String[] args) {
        Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> {
            LoggerFactory.getLogger(MirrorProcess.class).error("A mirror failed", fault);
            Runtime.getRuntime().halt(1);
        });
        warmUp();
        Pipe pipe = new Pipe(System.in, System.out);
        UdpMirror server = new UdpMirror(Transport.best(), loopback(0));
        untilReplayEnds(() -> {
            pipe.write(new Pipe.Listening(server.address().getPort()));
            new MirrorProcess(pipe, server, (Pipe.Start) pipe.read()).run();
        });
    }

    private void run() throws IOException {
        Machine machine = start.site().machine();
        Game game = TraceGame.create(() -> spin(machine.costMicros()));
        Settings settings =
                new Settings(start.scheme(), start.shedding(), Duration.of(start.deadlineMicros(), ChronoUnit.MICROS));
        Secret secret = new Secret(HexFormat.of().parseHex(start.secret()));

        server.start(
                (entropy, now) -> new Mirror(
                        new Mirror.Setup(game, start.roster(), secret, settings, new MemoryDisk(), recorder),
                        entropy,
                        now),
                IntStream.range(0, start.ports().size())
                        .boxed()
                        .collect(Collectors.toMap(
                                start.roster().names()::get,
                                i -> loopback(start.ports().get(i)))),
                this::clockMicros);
        new Thread(() -> untilReplayEnds(this::report), "report").start();
        new Thread(() -> untilReplayEnds(this::submit), "players").start();
        while (true) {
            due.addAll(((Pipe.Play) pipe.read()).rows());
        }
    }

    private void submit() throws InterruptedException {
        List<Row> rows = new ArrayList<>();
        while (true) {
            if (rows.isEmpty()) {
                rows.add(due.take());
            } else {
                LockSupport.parkNanos(Driver.RETRY.toNanos());
            }
            due.drainTo(rows);
            rows.subList(
                            0,
                            server.call(mirror -> submitUntilRefused(rows, mirror))
                                    .join())
                    .clear();
        }
    }

    /** Returns how many were accepted. No row may overtake a refused one, or that one's number would be spent. */
    private int submitUntilRefused(List<Row> rows, Mirror mirror) {
        int accepted = 0;
        while (accepted < Math.min(rows.size(), MAX_BATCH)
                && mirror.submit(TraceGame.commandOf(rows.get(accepted)), clockMicros()) == Verdict.ACCEPTED) {
            accepted++;
        }
        return accepted;
    }

    private long clockMicros() {
        return start.site().machine().clockMicros(elapsedMicros.getAsLong());
    }

    /** A cold JVM would spend the match's first seconds in its interpreter, and the figures would be of that. */
    private static void warmUp() {
        List<Row> rows = IntStream.rangeClosed(1, WARM_UP_ROWS)
                .mapToObj(n -> new Row(
                        n,
                        2_000L * n,
                        "p" + n % 6,
                        n % 7 == 0 ? List.of("k0") : List.of(),
                        List.of(),
                        List.of("k" + n % 6)))
                .toList();
        Mesh mesh = Mesh.of(Latencies.builtIn(List.of()), new Mesh.Conditions(0.05, 0, 0, 0), Settings.DEFAULT, 1);
        new SimulatedDriver().play(new Trace(rows), mesh);
    }

    private void report() throws IOException {
        while (!server.call(Mirror::isInSync).join()) {
            LockSupport.parkNanos(WATCH.toNanos());
        }
        pipe.write(new Pipe.InSync());
        for (long rows = 0; rows < start.rows(); ) {
            LockSupport.parkNanos(WATCH.toNanos());
            rows = server.call(mirror -> {
                        recorder.observe(mirror);
                        return recorder.finalRows();
                    })
                    .join();
            pipe.write(new Pipe.Final(rows));
        }
        Figures figures = server.call(recorder::finish).join();
        history.close();
        pipe.write(new Pipe.Done(figures));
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
