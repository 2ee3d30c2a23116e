package dev.mirrorwarp.bench.duel;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.server.runtime.MirrorDriver;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Submits a {@link CommandSequence} to one mirror. It runs on the mirror's own thread, as commands from a socket do.
 */
final class LoadGenerator {
    /** At an infinite rate, how many commands are submitted before the mirror gets its thread back. */
    private static final int BATCH = 256;

    /** How many commands share one reading of the clock. */
    private static final int STEP = 16;

    private static final long PAUSE_MICROS = 1_000;

    /**
     * The longest that one burst may hold the mirror's thread; the remaining commands wait for the next. Without a
     * limit the mirror could not send, and would seem dead to its peers.
     */
    private static final long MAX_TURN_NANOS = 20_000_000;

    final AtomicLong offered = new AtomicLong();
    final AtomicLong accepted = new AtomicLong();

    private final MirrorDriver engine;
    private @Nullable CommandSequence script;
    private double perSecond;
    private long lastNanos;
    private double owed;
    private boolean refused;
    private @Nullable Future<?> nextTurn;

    LoadGenerator(MirrorDriver engine) {
        this.engine = engine;
    }

    /**
     * At an infinite rate, offers as many commands as the mirror accepts. At any other, refusals do not lower the rate.
     */
    void offer(CommandSequence script, double perSecond) {
        stop();
        engine.loop().execute(() -> {
            this.script = script;
            this.perSecond = perSecond;
            lastNanos = System.nanoTime();
            owed = 0;
            turn();
        });
    }

    /** Returns once it offers no more. */
    void stop() {
        CompletableFuture.runAsync(
                        () -> {
                            if (nextTurn != null) {
                                nextTurn.cancel(false);
                            }
                        },
                        engine.loop())
                .join();
    }

    private void turn() {
        boolean saturating = Double.isInfinite(perSecond);
        long now = System.nanoTime();
        owed = saturating ? BATCH : owed + perSecond * (double) (now - lastNanos) / 1e9;
        lastNanos = now;
        refused = false;
        while (owed >= 1 && !(saturating && refused) && System.nanoTime() - now < MAX_TURN_NANOS) {
            int count = (int) Math.min(owed, STEP);
            engine.step((mirror, nowMicros) -> submit(count, mirror, nowMicros));
            owed -= count;
        }
        nextTurn = engine.loop().schedule(this::turn, saturating && !refused ? 0 : PAUSE_MICROS, TimeUnit.MICROSECONDS);
    }

    private void submit(int count, Mirror mirror, long nowMicros) {
        CommandSequence acts = requireNonNull(script);
        long first = offered.getAndAdd(count) + 1;
        int taken = 0;
        for (long number = first; number < first + count; number++) {
            String room = acts.room();
            CommandSequence.Act act = acts.next();
            Verdict verdict = mirror.submit(new Command(room, act.player(), number, act.command()), nowMicros);
            Trial.check(verdict == Verdict.ACCEPTED || verdict == Verdict.OVERLOADED, "a mirror has left the mesh");
            taken += verdict == Verdict.ACCEPTED ? 1 : 0;
        }
        accepted.addAndGet(taken);
        refused = taken < count;
    }
}
