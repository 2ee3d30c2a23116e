package dev.mirrorwarp.bench.players;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/**
 * Runs an action at a fixed rate; each run is a beat. A late beat still runs, so a slow server does not lighten its own
 * load.
 */
public final class FixedRatePacer {
    private final long startNanos = System.nanoTime();
    private final int beatsPerSecond;

    public FixedRatePacer(int beatsPerSecond) {
        this.beatsPerSecond = beatsPerSecond;
    }

    /** The reading of {@link System#nanoTime} at which a beat is due. */
    public long dueNanos(int beat) {
        return startNanos + beat * 1_000_000_000L / beatsPerSecond;
    }

    /** Plays the beats of a length of time, numbered from 0, and returns how many those were. */
    public int play(Duration length, IntConsumer action) {
        int beats = Math.toIntExact(length.toMillis() * beatsPerSecond / 1_000);
        for (int beat = 0; beat < beats; beat++) {
            while (System.nanoTime() - dueNanos(beat) < 0) {
                LockSupport.parkNanos(dueNanos(beat) - System.nanoTime());
            }
            action.accept(beat);
        }
        return beats;
    }
}
