package dev.mirrorwarp.cli.local;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.scheduling.Admission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToDoubleFunction;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Measures one mirror for the panel, and pauses its thread to emulate load. */
final class MirrorMonitor implements Listener {
    /**
     * One interval.
     *
     * @param delayMs the 99th percentile, if any event ran
     * @param rollbacks per second
     * @param skips per second
     */
    record Sample(@Nullable Double delayMs, double rollbacks, double skips) {}

    private static final int MAX_SAMPLES = 61;
    private static final int MAX_HASHES = 256;
    /**
     * Emulated load is served in pauses of at most this, so that a long rollback does not make the mirror seem dead.
     */
    private static final long MAX_PAUSE_NANOS = 50_000_000;

    private static final long MAX_DEBT_NANOS = 1_000_000_000;

    /** An overloaded mirror refuses in bursts, and should not seem well between them. */
    private static final long OVERLOAD_MEMORY_NANOS = 4_000_000_000L;

    // These belong to the mirror's thread.
    private final Histogram delaysMicros = new Histogram(2);
    private Counters counters = new Counters();
    private Map<Counter, Long> sampled = counters.snapshot();
    private long sampledNanos = System.nanoTime();
    private long chargedRuns;
    private long debtNanos;

    private final List<@Nullable Sample> samples = new ArrayList<>();
    private final NavigableMap<Long, Long> hashes = new TreeMap<>();
    private volatile int costMicros;
    private volatile long finalizedNanos = System.nanoTime();
    private volatile long finalAgeMicros;
    private volatile boolean diverged;
    private volatile boolean serving;
    private volatile boolean hasServed;
    private volatile long calmNanos = System.nanoTime();
    /** When the mirror will refuse all commands, unless another cut is final by then. */
    private volatile long stallNanos;

    @Override
    public void ran(Stamp stamp, long delayMicros, boolean readState) {
        delaysMicros.recordValue(Math.max(0, delayMicros));
        // The listener hears only of first runs, so re-runs are found from the counter and charged here too.
        long runs = counters.get(Counter.RULE_RUNS);
        debtNanos = Math.min(MAX_DEBT_NANOS, debtNanos + 1_000 * (runs - chargedRuns) * costMicros);
        chargedRuns = runs;
        if (debtNanos > 0) {
            long start = System.nanoTime();
            LockSupport.parkNanos(Math.min(debtNanos, MAX_PAUSE_NANOS));
            debtNanos -= System.nanoTime() - start;
        }
    }

    @Override
    public synchronized void finalized(Cut cut, long gameMicros) {
        finalizedNanos = System.nanoTime();
        finalAgeMicros = gameMicros - Cuts.micros(cut.number());
        hashes.put(cut.number(), cut.hash());
        hashes.remove(cut.number() - MAX_HASHES);
    }

    @Override
    public void diverged(String peer, long cut, String firstDifference) {
        diverged = true;
    }

    void charge(int microsPerRun) {
        costMicros = microsPerRun;
    }

    /** Prepares for a restarted mirror, whose counters start at zero. Call it only while no mirror is running. */
    void forgetCounters() {
        counters = new Counters();
        sampled = counters.snapshot();
        chargedRuns = 0;
        serving = false;
    }

    synchronized void forgetWorld() {
        hashes.clear();
        diverged = false;
        hasServed = false;
    }

    /** What a running mirror does for players, as of the last interval. One whose thread has stopped answering is overloaded. */
    String state() {
        long nowNanos = System.nanoTime();
        if (!serving) {
            return hasServed ? "waiting" : "starting";
        }
        return nowNanos - calmNanos < 0 || nowNanos - stallNanos > 0 ? "overloaded" : "active";
    }

    /** Ends an interval. Only for the mirror's thread. */
    Sample measure(Mirror mirror) {
        counters = mirror.counters();
        Map<Counter, Long> before = sampled;
        long nowNanos = System.nanoTime();
        double seconds = Math.max(1, nowNanos - sampledNanos) / 1e9;
        ToDoubleFunction<Counter> rate =
                counter -> (counters.get(counter) - before.getOrDefault(counter, 0L)) / seconds;
        if (rate.applyAsDouble(Counter.OVERLOADED) > 0) {
            calmNanos = nowNanos + OVERLOAD_MEMORY_NANOS;
        }
        long ageMicros = mirror.gameMicros() - Cuts.micros(mirror.lastFinal().number());
        stallNanos = nowNanos + 1_000 * (Admission.MAX_FINAL_AGE_MICROS - ageMicros);
        serving = mirror.isServing();
        hasServed = hasServed || serving;
        Sample sample = new Sample(
                delaysMicros.getTotalCount() == 0 ? null : delaysMicros.getValueAtPercentile(99) / 1e3,
                rate.applyAsDouble(Counter.ROLLBACKS),
                rate.applyAsDouble(Counter.SKIPPED));
        delaysMicros.reset();
        sampled = counters.snapshot();
        sampledNanos = nowNanos;
        return sample;
    }

    /** Takes null for an interval in which the mirror was down. */
    synchronized void add(@Nullable Sample sample) {
        samples.add(sample);
        if (samples.size() > MAX_SAMPLES) {
            samples.remove(0);
        }
    }

    synchronized List<@Nullable Sample> samples() {
        return new ArrayList<>(samples);
    }

    synchronized long lastFinalCut() {
        return hashes.isEmpty() ? 0 : hashes.lastKey();
    }

    synchronized @Nullable Long hashAt(long cut) {
        return hashes.get(cut);
    }

    /** The age of the mirror's last final cut. */
    long finalAgeMillis() {
        return finalAgeMicros / 1_000 + (System.nanoTime() - finalizedNanos) / 1_000_000;
    }

    boolean hasDiverged() {
        return diverged;
    }
}
