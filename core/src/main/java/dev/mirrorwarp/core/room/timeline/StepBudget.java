package dev.mirrorwarp.core.room.timeline;

import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Bounds how often a room's steps run again.
 *
 * <p>A late input re-runs every step since its tick, and among many players some input is late at nearly every tick. So steps that have
 * to run again wait here until the next new step, since nobody would see them sooner. They wait for longer while the room has used up its
 * budget, which only new steps renew. Either way, one pass serves all the inputs that have come meanwhile. A cut waits for no budget.
 */
final class StepBudget {
    /** With the first run, that stays under four runs of each step. */
    private static final double RERUNS_PER_STEP = 2.75;

    private final NavigableSet<Entry> held = new TreeSet<>();
    private final int perSecond;
    private double balance;

    StepBudget(int perSecond) {
        this.perSecond = perSecond;
    }

    void hold(Entry step) {
        held.add(step);
    }

    long oldestMicros() {
        return held.isEmpty() ? Long.MAX_VALUE : held.first().stamp().micros();
    }

    boolean affordsPass() {
        return !held.isEmpty() && balance > 0;
    }

    void release(Consumer<Entry> queue) {
        held.forEach(queue);
        held.clear();
    }

    void ran(boolean first) {
        // Savings let a flurry of corrections be made at once. Neither they nor a debt outlast a second.
        double limit = RERUNS_PER_STEP * perSecond;
        balance = Math.max(-limit, Math.min(limit, balance + (first ? RERUNS_PER_STEP : -1)));
    }
}
