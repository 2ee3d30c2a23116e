package dev.mirrorwarp.core.link.clock;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * Mesh time: the local clock plus an offset that follows the active mirrors' median, so that a minority of bad clocks moves
 * nobody. The offset is slewed, and within an era mesh time never goes back.
 *
 * <p>An era begins when a world is founded or resumed. One mirror then starts the clock from the world's last cut, and the
 * others take it from there. So downtime, however long, is not game time, and leaves no timers to fire.
 */
public final class MeshClock {
    /** How much faster or slower than the local clock mesh time may run. */
    private static final double MAX_SLEW = 0.05;

    /** A mirror this far behind, after a pause say, steps forward: slewing would keep its players late for seconds. */
    private static final long STEP_MICROS = 250_000;

    /** A lead that would take most of a minute to slew away, and how long it must last to be more than a peer's pause. */
    private static final long HOPELESS_LEAD_MICROS = 2_000_000;

    private static final long HOPELESS_FOR_MICROS = 5_000_000;

    private static final long STEERING_MICROS = 50_000;
    private static final long AGREEMENT_MICROS = 2_000;

    private final LocalClock local;
    private final Counters counters;
    private final List<PeerClock> peers = new ArrayList<>();
    private List<PeerClock> active = List.of();
    private long era;
    private long startMicros;
    private boolean running;
    private double offsetMicros;
    private double targetMicros;
    private long nextSteeringMicros;
    private long nearMicros;

    public MeshClock(long readingMicros, Counters counters) {
        this.local = new LocalClock(readingMicros);
        this.counters = counters;
    }

    public PeerClock addPeer() {
        PeerClock peer = new PeerClock();
        peers.add(peer);
        return peer;
    }

    /** From now on follows those of these peers whose clocks run in this era, and is no earlier than a start. */
    public void follow(long era, long startMicros, List<PeerClock> active) {
        this.era = era;
        this.startMicros = startMicros;
        this.active = active;
    }

    /** Starts the era's time, unless a peer has. One mirror calls this, until its clock runs. */
    public void lead() {
        if (!running && active.stream().allMatch(peer -> peer.isKnown(local.micros()) && peer.era() != era)) {
            start((double) (startMicros - local.micros()));
        }
    }

    /** Leaves the era. */
    public void stop() {
        running = false;
        follow(0, 0, List.of());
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
            steer();
        }
    }

    /** Steady time, for timeouts. It means nothing to another mirror. */
    public long localMicros() {
        return local.micros();
    }

    /** Mesh time, which stands at its start until it runs. */
    public long micros() {
        return running ? Math.max(startMicros, local.micros() + (long) Math.floor(offsetMicros)) : startMicros;
    }

    public boolean isRunning() {
        return running;
    }

    /** Whether every active mirror's mesh time runs, and ours has reached their median. */
    public boolean agrees() {
        return running
                && active.stream().allMatch(this::isFollowed)
                && Math.abs(targetMicros - offsetMicros) < AGREEMENT_MICROS;
    }

    /** Whether it stays far ahead of the median, as after most mirrors have paused together. It cannot step back. */
    public boolean isStrandedAhead() {
        return running && local.micros() - nearMicros > HOPELESS_FOR_MICROS;
    }

    /** How far a peer's mesh time is ahead of ours, if both run and that is known. */
    public OptionalLong leadOf(PeerClock peer) {
        return running && isFollowed(peer)
                ? OptionalLong.of(Math.round(peer.meshOffsetMicros(local.micros()) - offsetMicros))
                : OptionalLong.empty();
    }

    /** The clock fields of a packet that leaves for this peer now. */
    public ClockSample sampleFor(PeerClock peer) {
        return peer.sample(local.micros(), Math.round(offsetMicros), running ? era : 0);
    }

    private void steer() {
        List<Double> offsets = new ArrayList<>();
        active.stream().filter(this::isFollowed).forEach(peer -> offsets.add(peer.meshOffsetMicros(local.micros())));
        if (running) {
            offsets.add(offsetMicros);
            targetMicros = median(offsets);
            if (targetMicros - offsetMicros > STEP_MICROS) {
                offsetMicros = targetMicros;
            }
            if (offsetMicros - targetMicros < HOPELESS_LEAD_MICROS) {
                nearMicros = local.micros();
            }
        } else if (!offsets.isEmpty()) {
            start(median(offsets));
        }
    }

    private void start(double offset) {
        offsetMicros = offset;
        targetMicros = offset;
        running = true;
        nearMicros = local.micros();
    }

    private boolean isFollowed(PeerClock peer) {
        return peer.era() == era && peer.isKnown(local.micros());
    }

    private static double median(List<Double> values) {
        values.sort(null);
        return (values.get((values.size() - 1) / 2) + values.get(values.size() / 2)) / 2;
    }
}
