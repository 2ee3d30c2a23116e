package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.Mirror;
import dev.mirrorwarp.core.Settings;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.players.Command;
import dev.mirrorwarp.lab.input.Row;
import dev.mirrorwarp.server.Transport;
import dev.mirrorwarp.server.UdpMirror;
import dev.mirrorwarp.sim.Machine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.slf4j.LoggerFactory;

/** One mirror of a real replay, in a process of its own. It ends when its input does, so it never outlives the replay. */
public final class MirrorProcess {
    private static final Duration WATCH = Duration.ofMillis(50);

    private final Pipe pipe;
    private final UdpMirror server;
    private final Pipe.Start start;
    private final Recorder.History history;
    private final Recorder recorder;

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
        LongSupplier elapsedMicros = UdpMirror.monotonicClock();
        server.start(
                (entropy, now) -> new Mirror(game, start.roster(), secret, settings, recorder, entropy, now),
                start.ports().stream().map(MirrorProcess::loopback).toList(),
                () -> machine.clockMicros(elapsedMicros.getAsLong()));
        new Thread(() -> untilReplayEnds(this::report), "report").start();
        new Thread(() -> untilReplayEnds(this::submit), "players").start();
        while (true) {
            due.add(((Pipe.Play) pipe.read()).row());
        }
    }

    private void submit() throws InterruptedException {
        while (true) {
            Command command = TraceGame.commandOf(due.take());
            while (server.submit(command).join().isTemporary()) {
                LockSupport.parkNanos(Driver.RETRY.toNanos());
            }
        }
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
