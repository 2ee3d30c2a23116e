package dev.mirrorwarp.bench.duel;

import dev.mirrorwarp.bench.stage.Trial;
import dev.mirrorwarp.core.Mirror;
import dev.mirrorwarp.core.players.Command;
import dev.mirrorwarp.core.players.Verdict;
import dev.mirrorwarp.server.UdpMirror;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Offers one mirror its script's commands, on the mirror's own thread, where a socket's commands arrive too. */
final class Load {
    /** How many it offers before the mirror has its turn. */
    private static final int BATCH = 256;

    /** How many share a reading of the clock. */
    private static final int STEP = 16;

    private static final long PAUSE_MICROS = 1_000;

    final AtomicLong offered = new AtomicLong();
    final AtomicLong accepted = new AtomicLong();

    private final UdpMirror engine;
    private final Script script;
    private final double perSecond;
    private final long startNanos = System.nanoTime();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile boolean stopping;
    private boolean refused;

    /** At an infinite rate it offers all that the mirror takes. At any other, a refusal does not slow it down. */
    Load(UdpMirror engine, Script script, double perSecond) {
        this.engine = engine;
        this.script = script;
        this.perSecond = perSecond;
        turnIn(0);
    }

    /** Returns once it will offer no more. */
    void stop() {
        stopping = true;
        stopped.orTimeout(1, TimeUnit.MINUTES).join();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A mirror that has stopped fails the trial.
    private void turnIn(long micros) {
        engine.loop().schedule(this::turn, micros, TimeUnit.MICROSECONDS);
    }

    private void turn() {
        if (stopping) {
            stopped.complete(null);
            return;
        }
        boolean saturating = Double.isInfinite(perSecond);
        long due = saturating
                ? offered.get() + BATCH
                : (long) (perSecond * (double) (System.nanoTime() - startNanos) / 1e9);
        refused = false;
        while (offered.get() < due && !(saturating && refused)) {
            long count = Math.min(due - offered.get(), STEP);
            engine.step((mirror, nowMicros) -> offer(count, mirror, nowMicros));
            offered.addAndGet(count);
        }
        turnIn(saturating && !refused ? 0 : PAUSE_MICROS);
    }

    private void offer(long count, Mirror mirror, long nowMicros) {
        int taken = 0;
        long first = offered.get() + 1;
        for (long number = first; number < first + count; number++) {
            String room = script.room();
            Script.Act act = script.next();
            Verdict verdict = mirror.submit(new Command(room, act.player(), number, act.command()), nowMicros);
            Trial.check(verdict == Verdict.ACCEPTED || verdict == Verdict.OVERLOADED, "a mirror has left the mesh");
            taken += verdict == Verdict.ACCEPTED ? 1 : 0;
        }
        accepted.addAndGet(taken);
        refused = taken < count;
    }
}
