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
        } catch (RuleGuard.Abandoned abandoned) {
            throw abandoned;
        } catch (RuntimeException | Error e) {
            failure = e;
            return false;
        }
    }

    /** Ends the turn, after one step at least. */
    public void finish(long elapsedMicros) {
        account(elapsedMicros);
        end(() -> room.endTurn(this));
    }

    /** The guard of the room's game code. Any thread may ask. */
    public RuleGuard guard() {
        return room.executor().guard();
    }

    /** Ends the turn in place of a thread that {@link RuleGuard#abandon} has given up on. */
    public void abandon(Runaway runaway) {
        end(() -> room.abandoned(runaway));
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

    long timerMicros() {
        return timerMicros;
    }

    int timerRuns() {
        return timerRuns;
    }

    private void account(long nowMicros) {
        timerMicros += inTimer ? nowMicros - elapsedMicros : 0;
        inTimer = false;
        elapsedMicros = nowMicros;
    }

    private void end(Runnable last) {
        try {
            if (failure == null) {
                last.run();
            }
        } catch (RuleGuard.Abandoned abandoned) {
            throw abandoned;
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        handBack.accept(this);
    }
}
