package dev.mirrorwarp.core.rules;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.internal.Stepping;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Ticks;

/** Runs a kind's step at every tick while a player is connected. A step is a timer of the engine's that sets the next. */
public final class Steps {
    @StoredAs(STORED_NAME)
    record Step() {}

    public static final String STORED_NAME = "$Step";
    public static final Key TIMER = TimerRow.engineKeyOf("step");

    /** Other timers can have a room slowed by a minute. No step needs that, and a release could not bring it forward. */
    private static final long MAX_SLOWED_MICROS = 4_000_000;

    private final Stepping declared;
    private final Ticks ticks;

    Steps(Stepping declared) {
        this.declared = declared;
        ticks = new Ticks(declared.perSecond());
    }

    public Ticks ticks() {
        return ticks;
    }

    /** The input delay of a home whose events take this long to the farthest other home of the room, in whole milliseconds. */
    public long delayMillis(long farthestMicros) {
        long millis = (farthestMicros + 999) / 1_000;
        return Math.max(
                declared.minDelay().toMillis(), Math.min(declared.maxDelay().toMillis(), millis));
    }

    /** The tick whose outcome a room's rows are, at a time. That is an earlier one if its steps are behind. */
    public long tickOf(RowSource room, long micros) {
        return ticks.at(Math.min(micros, nextMicros(room) - 1));
    }

    /** When a room's next step is due, if ever. */
    static long nextMicros(RowSource room) {
        Value next = room.read(TIMER);
        return next == null ? Long.MAX_VALUE : TimerRow.dueOf(next).micros();
    }

    public Table<PlayerId, ? extends Record> inputs() {
        return declared.inputs();
    }

    static EventHandler timer() {
        return EventHandler.ofEngine(Step.class, (step, world) -> {
            // A new version of the game may have no step.
            Steps steps = world.kind.steps();
            if (steps != null) {
                steps.run(world);
            }
        });
    }

    /** A player has connected. */
    void start(RuleContext world) {
        if (world.buffer.read(TIMER) == null) {
            setNext(world);
        }
    }

    private void run(RuleContext world) {
        if (world.buffer.scan(Key.SEATS, null).stream()
                .allMatch(seat -> RoomLifecycle.isAway(requireNonNull(seat.value())))) {
            return;
        }
        setNext(world);
        long micros = world.stamp.micros();
        // A quarantine, or a new rate, leaves the timer between two ticks.
        if (ticks.microsOf(ticks.at(micros)) == micros) {
            Inputs.applyOverdue(world);
            world.regardless(
                    null, () -> world.callGame("the step", () -> declared.rule().accept(world)));
        }
    }

    /** A room whose timers are slowed leaves ticks out. */
    private void setNext(RuleContext world) {
        long micros = world.stamp.micros();
        long delayMicros = Math.min(MAX_SLOWED_MICROS, world.minDelayMicros());
        long tick = ticks.after(micros + Math.max(0, delayMicros - 1));
        world.scheduleAt(TIMER, ticks.microsOf(tick), new Step());
    }
}
