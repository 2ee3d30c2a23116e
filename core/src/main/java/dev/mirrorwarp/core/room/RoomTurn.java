package dev.mirrorwarp.core.room;

import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.rules.RuleGuard;
import dev.mirrorwarp.core.rules.Runaway;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A room's stay on a thread. That thread calls {@link #step} for as long as it likes, and then {@link #finish}, which hands
 * the room back to the mirror's thread. Times are the driver's, in microseconds since the turn began.
 *
 * <p>If game code does not return, a watchdog on another thread may {@link #abandon} it. The thread that ran it then gets
 * {@link RuleGuard.Abandoned}, and must drop the turn.
 */
public final class RoomTurn {
    private final Room room;
    private final TurnInput input;
    private final Consumer<RoomTurn> handBack;
    private final TurnOutput output = new TurnOutput();

    private int steps;
    private int timerRuns;
    private long elapsedMicros;
    private long timerMicros;
    private boolean inTimer;
    private @Nullable Throwable failure;
    private volatile boolean abandoned;

    /** {@code handBack} is called once, on the thread that ends the turn. */
    public RoomTurn(Room room, TurnInput input, Consumer<RoomTurn> handBack) {
        this.room = room;
        this.input = input;
        this.handBack = handBack;
    }

    /** Does one piece of work, which as a rule runs one event. Returns false if there was none. */
    public boolean step(long elapsedMicros) {
        account(elapsedMicros);
        try {
            WorkSelector.Work work = room.step(this, steps++);
            inTimer = work == WorkSelector.Work.TIMER;
            timerRuns += inTimer ? 1 : 0;
            return work != WorkSelector.Work.NONE;
        } catch (RuntimeException | Error e) {
            fail(e);
            return false;
        }
    }

    /** Ends the turn, after one step at least. */
    public void finish(long elapsedMicros) {
        account(elapsedMicros);
        try {
            if (failure == null) {
                room.endTurn(this);
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        }
        handBack.accept(this);
    }

    /** The guard of the room's game code. Any thread may ask. */
    public RuleGuard guard() {
        return room.executor().guard();
    }

    /** Ends the turn in place of a thread that {@link RuleGuard#abandon} has given up on. */
    public void abandon(Runaway runaway) {
        abandoned = true;
        try {
            room.abandoned(runaway);
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        handBack.accept(this);
    }

    /** If so, the room has settled nothing in it. */
    public boolean wasAbandoned() {
        return abandoned;
    }

    /** How many rules the room has run since the mirror last had it. */
    public long ruleRuns() {
        return room.counters().get(Counter.RULE_RUNS);
    }

    public TurnInput input() {
        return input;
    }

    /** For the mirror's thread. It throws whatever broke in the engine during the turn, which stops the mirror. */
    public TurnOutput output() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw new BrokenInvariant("room " + room.name() + " met " + failure, failure);
        }
        return output;
    }

    public long elapsedMicros() {
        return elapsedMicros;
    }

    /** How much of its time went to timers. */
    public long timerMicros() {
        return timerMicros;
    }

    public int timerRuns() {
        return timerRuns;
    }

    private void account(long nowMicros) {
        timerMicros += inTimer ? nowMicros - elapsedMicros : 0;
        inTimer = false;
        output.profile.endStep(nowMicros - elapsedMicros);
        elapsedMicros = nowMicros;
    }

    /** A thread that is being stopped by force may meet any error on its way out, and none of them is the room's. */
    private void fail(Throwable cause) {
        // In this order, since the room gets a new guard once the turn knows.
        if (guard().isAbandoned() || abandoned) {
            throw new RuleGuard.Abandoned();
        }
        failure = cause;
    }
}
