package dev.mirrorwarp.bench.duel;

import dev.mirrorwarp.bench.stage.Trial;
import dev.mirrorwarp.core.Mirror;
import dev.mirrorwarp.core.players.Command;
import dev.mirrorwarp.core.players.Verdict;
import dev.mirrorwarp.server.UdpMirror;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Offers one mirror its script's commands, on the mirror's own thread, where a socket's commands arrive too. */
final class Load {
    /** At an infinite rate, how many it offers before the mirror has its turn. */
    private static final int BATCH = 256;

    /** How many share a reading of the clock. */
    private static final int STEP = 16;

    private static final long PAUSE_MICROS = 1_000;

    final AtomicLong offered = new AtomicLong();
    final AtomicLong accepted = new AtomicLong();

    private final UdpMirror engine;
    private final Script script;
    private double perSecond;
    private long lastNanos;
    private double owed;
    private boolean refused;
    private @Nullable Future<?> nextTurn;

    Load(UdpMirror engine, Script script) {
        this.engine = engine;
        this.script = script;
    }

    /** At an infinite rate it offers all that the mirror takes. At any other, a refusal does not slow it down. */
    void offer(double perSecond) {
        Runnable change = () -> {
            if (nextTurn != null) {
                nextTurn.cancel(false);
            }
            this.perSecond = perSecond;
            lastNanos = System.nanoTime();
            owed = 0;
            if (perSecond > 0) {
                turn();
            }
        };
        CompletableFuture.runAsync(change, engine.loop()).join();
    }

    private void turn() {
        boolean saturating = Double.isInfinite(perSecond);
        long now = System.nanoTime();
        owed = saturating ? BATCH : owed + perSecond * (double) (now - lastNanos) / 1e9;
        lastNanos = now;
        refused = false;
        while (owed >= 1 && !(saturating && refused)) {
            int count = (int) Math.min(owed, STEP);
            engine.step((mirror, nowMicros) -> submit(count, mirror, nowMicros));
            owed -= count;
        }
        nextTurn = engine.loop().schedule(this::turn, saturating && !refused ? 0 : PAUSE_MICROS, TimeUnit.MICROSECONDS);
    }

    private void submit(int count, Mirror mirror, long nowMicros) {
        long first = offered.getAndAdd(count) + 1;
        int taken = 0;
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
