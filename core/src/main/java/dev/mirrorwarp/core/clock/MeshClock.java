package dev.mirrorwarp.core.clock;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import java.util.ArrayList;
import java.util.List;

/**
 * Mesh time: the local clock plus an offset that follows the mirrors' median, so that a minority of bad clocks moves
 * nobody. The offset is slewed, and mesh time never goes back.
 *
 * <p>The mesh's first mirror starts it from 0 once every peer's clock is known, and the others take it from there. So the
 * wait for the mesh, however long, is not game time, and leaves no cuts to settle.
 */
public final class MeshClock {
    /** How much faster or slower than the local clock mesh time may run. */
    private static final double MAX_SLEW = 0.05;

    /** A mirror this far behind, after a pause say, steps forward: slewing would keep its players late for seconds. */
    private static final long STEP_MICROS = 250_000;

    private static final long STEERING_MICROS = 50_000;
    private static final long AGREEMENT_MICROS = 2_000;

    private final LocalClock local;
    private final boolean first;
    private final Counters counters;
    private final List<PeerClock> peers = new ArrayList<>();
    private boolean running;
    private double offsetMicros;
    private double targetMicros;
    private long nextSteeringMicros;

    /** {@code first} is true on one mirror of the mesh. */
    public MeshClock(long readingMicros, boolean first, Counters counters) {
        this.local = new LocalClock(readingMicros);
        this.first = first;
        this.counters = counters;
    }

    public PeerClock addPeer() {
        PeerClock peer = new PeerClock();
        peers.add(peer);
        return peer;
    }

    /** Takes a reading of the machine's clock. */
    public void advance(long readingMicros) {
        long before = local.micros();
        if (!local.advance(readingMicros)) {
            counters.add(Counter.CLOCK_JUMPS);
            peers.forEach(peer -> peer.forget(before));
        }
        double slew = MAX_SLEW * (double) (local.micros() - before);
        offsetMicros += Math.max(-slew, Math.min(slew, targetMicros - offsetMicros));
        if (local.micros() >= nextSteeringMicros) {
            nextSteeringMicros = local.micros() + STEERING_MICROS;
            if (running) {
                steer();
            } else {
                tryToStart();
            }
        }
    }

    /** Steady time, for timeouts. It means nothing to another mirror. */
    public long localMicros() {
        return local.micros();
    }

    /** Mesh time, which is 0 until it starts. */
    public long micros() {
        return running ? Math.max(0, local.micros() + (long) Math.floor(offsetMicros)) : 0;
    }

    public boolean isRunning() {
        return running;
    }

    /** Whether every mirror's mesh time has started, and ours has reached their median. */
    public boolean agrees() {
        return running
                && peers.stream().allMatch(peer -> peer.isRunning() && peer.isKnown(local.micros()))
                && Math.abs(targetMicros - offsetMicros) < AGREEMENT_MICROS;
    }

    /** The clock fields of a packet that leaves for this peer now. */
    public ClockSample sampleFor(PeerClock peer) {
        return peer.sample(local.micros(), Math.round(offsetMicros), running);
    }

    private void tryToStart() {
        if (!peers.stream().allMatch(peer -> peer.isKnown(local.micros()))) {
            return;
        }
        List<Double> started = runningOffsets();
        if (first || !started.isEmpty()) {
            offsetMicros = started.isEmpty() ? (double) -local.micros() : median(started);
            targetMicros = offsetMicros;
            running = true;
        }
    }

    private void steer() {
        List<Double> offsets = runningOffsets();
        offsets.add(offsetMicros);
        targetMicros = median(offsets);
        if (targetMicros - offsetMicros > STEP_MICROS) {
            offsetMicros = targetMicros;
        }
    }

    private List<Double> runningOffsets() {
        List<Double> offsets = new ArrayList<>();
        for (PeerClock peer : peers) {
            if (peer.isKnown(local.micros()) && peer.isRunning()) {
                offsets.add(peer.meshOffsetMicros(local.micros()));
            }
        }
        return offsets;
    }

    private static double median(List<Double> values) {
        values.sort(null);
        return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
    }
}
