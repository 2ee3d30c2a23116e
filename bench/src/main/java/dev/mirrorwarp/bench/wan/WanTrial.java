package dev.mirrorwarp.bench.wan;

import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.duel.DuelGame;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.sim.Route;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** The link, the load and the measurement, which are the same for all. A subclass adds three nodes that use the link. */
abstract class WanTrial implements Trial {
    private static final long ONE_WAY_MICROS = 80_000;
    private static final double LOSS = 0.05;
    private static final int EVENTS_PER_SECOND_PER_NODE = 1_000;
    private static final long INTERVAL_NANOS = 1_000_000_000L / EVENTS_PER_SECOND_PER_NODE / DriverThreads.NODES;

    final LongLink link = new LongLink(Route.ofMicros(ONE_WAY_MICROS).withLoss(LOSS));
    final Stopwatch stopwatch = new Stopwatch();

    private final List<CommandSequence> scripts = IntStream.range(0, DriverThreads.NODES)
            .mapToObj(node -> new CommandSequence(node, DriverThreads.NODES))
            .toList();
    private long sent;

    /** Sends from the serial's home. Each node that applies the event must tell the stopwatch. */
    abstract void send(long serial, CommandSequence.Act act) throws Exception;

    /** Checks that this many events have all arrived, or soon do, and stops the nodes. */
    abstract void drainAndStop(long events) throws Exception;

    @Override
    public final Map<String, Double> round(Duration length) throws Exception {
        link.startLosing();
        long sentBefore = sent;
        long bytesBefore = link.bytes();
        long droppedBefore = link.dropped();
        play(length);
        Histogram micros = stopwatch.takeMicros();
        Trial.check(micros.getMinValue() >= ONE_WAY_MICROS, "an event went around the relay");
        Trial.check(link.dropped() > droppedBefore, "the relay dropped nothing");
        return Map.of(
                "p50_ms", (double) micros.getValueAtPercentile(50) / 1e3,
                "p99_ms", (double) micros.getValueAtPercentile(99) / 1e3,
                "bytes_per_event", (double) (link.bytes() - bytesBefore) / (double) (sent - sentBefore));
    }

    @Override
    public final void finish() throws Exception {
        try (link) {
            drainAndStop(sent);
        }
    }

    /** The load goes on until the last timed strike has landed, since it is later datagrams that reveal a loss. */
    private void play(Duration length) throws Exception {
        long startNanos = System.nanoTime();
        for (long nanos = 0; nanos < length.toNanos() || stopwatch.isRunning(); nanos += INTERVAL_NANOS) {
            Trial.check(nanos < length.plus(DriverThreads.PATIENCE).toNanos(), "a strike never arrived");
            long dueNanos = startNanos + nanos;
            while (System.nanoTime() - dueNanos < 0) {
                LockSupport.parkNanos(dueNanos - System.nanoTime());
            }
            CommandSequence.Act act = scripts.get(Stopwatch.homeOf(sent)).next();
            if (nanos < length.toNanos() && act.command() instanceof DuelGame.Strike) {
                stopwatch.start(sent, dueNanos);
            }
            send(sent++, act);
        }
    }
}
