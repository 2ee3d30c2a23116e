package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Codec;

/**
 * Gives a room's timers a least delay for a few seconds, for the sake of a mirror that has too many rooms. It does not reach back in time, so it
 * needs no ruling. Its state is a timer of the engine's, and so goes by itself.
 */
public final class Throttle {
    /** Stamped by that mirror, again and again for as long as it has to. */
    public record Begin(long minDelayMicros) {}

    @StoredAs("$EndThrottle")
    record End(long minDelayMicros) {}

    private static final Key TIMER = TimerRow.engineKeyOf("throttle");
    private static final Codec<End> CODEC = Codec.of(End.class);
    private static final long MIN_LENGTH_MICROS = 2_000_000;

    private Throttle() {}

    /** Whether a room needs a {@link Begin} now. That has to come before the last runs out, or the timers in between would be at full rate. */
    public static boolean isDue(RowSource room, long minDelayMicros, long nowMicros) {
        return minDelayAt(room, nowMicros + lengthMicros(minDelayMicros) / 3) < minDelayMicros / 3 * 2;
    }

    static long minDelayAt(RowSource room, long micros) {
        Value row = room.read(TIMER);
        TimerRow end = row == null ? null : TimerRow.of(row);
        return end == null || end.due().micros() <= micros ? 0 : CODEC.decode(end.payload()).minDelayMicros;
    }

    static EventHandler command() {
        return EventHandler.ofEngine(
                Begin.class,
                (begin, world) -> world.scheduleAt(
                        TIMER,
                        world.stamp.micros() + lengthMicros(begin.minDelayMicros),
                        new End(begin.minDelayMicros)));
    }

    static EventHandler timer() {
        return EventHandler.ofEngine(End.class, (end, world) -> {});
    }

    private static long lengthMicros(long minDelayMicros) {
        return MIN_LENGTH_MICROS + 3 * minDelayMicros;
    }
}
