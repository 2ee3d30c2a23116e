package dev.mirrorwarp.core.link.clock;

import dev.mirrorwarp.core.event.Stamp;

/** Game time on one mirror: mesh time, or later if that is needed to stay after all it has stamped, adopted or promised. */
public final class Stamper {
    /** A stamp further ahead is held, unrun and unadopted: one bad clock must not fire an hour of timers everywhere. */
    private static final long MAX_LEAD_MICROS = 1_000_000;

    private final MeshClock clock;
    private int mirror;

    /** Only the mirror's thread writes it. */
    private volatile long floorMicros;

    private long sequence;

    public Stamper(MeshClock clock) {
        this.clock = clock;
    }

    /** Sets the number that its stamps will bear. */
    public void begin(int mirror) {
        this.mirror = mirror;
    }

    /** Game time. Reading it is a promise: nothing will be stamped earlier. */
    public long micros() {
        raiseTo(clock.micros());
        return floorMicros;
    }

    /** What {@link #micros} last gave, or later. Any thread may ask. */
    public long lastMicros() {
        return floorMicros;
    }

    /** How long until a game time that is still to come. After adopting a stamp, game time waits for mesh time. */
    public long microsUntil(long gameMicros) {
        return gameMicros - clock.micros();
    }

    /** Any thread may call it, but only one at a time. */
    public Stamp next() {
        return new Stamp(floorMicros, mirror, ++sequence);
    }

    public boolean isTooFarAhead(Stamp stamp) {
        return !clock.isRunning() || stamp.micros() > clock.micros() + MAX_LEAD_MICROS;
    }

    /** Puts all later stamps after this one, so that a player's reaction follows what they saw. */
    public void adopt(Stamp stamp) {
        raiseTo(stamp.micros() + 1);
    }

    private void raiseTo(long micros) {
        if (micros > floorMicros) {
            floorMicros = micros;
        }
    }
}
