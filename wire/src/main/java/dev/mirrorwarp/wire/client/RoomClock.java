package dev.mirrorwarp.wire.client;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.wire.Ticks;
import dev.mirrorwarp.wire.protocol.Schema;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import org.jspecify.annotations.Nullable;

/** The game times that one room's client works with. */
final class RoomClock {
    private static final long MIN_INTERPOLATION_MICROS = 100_000;

    /** For the home's own timers, which ring a little late. */
    private static final long MARGIN_MICROS = 2_000;

    private final GameClock home;
    private final boolean spectates;
    private ServerMessage.@Nullable Welcome welcome;
    private @Nullable Ticks ticks;

    RoomClock(GameClock home, boolean spectates) {
        this.home = home;
        this.spectates = spectates;
    }

    void welcome(ServerMessage.Welcome welcome) {
        this.welcome = welcome;
        Schema.Step step = welcome.schema().step();
        ticks = step == null ? null : new Ticks(step.perSecond());
    }

    /** Throws {@link IllegalStateException} unless the room steps. */
    Ticks ticks() {
        if (ticks == null) {
            throw new IllegalStateException("the room has no step");
        }
        return ticks;
    }

    /** Whether updates come in time with the room's steps. A spectator's do not. */
    boolean followsSteps() {
        return ticks != null && !spectates;
    }

    long gameMicros(long nowMicros) {
        return home.micros(nowMicros) - (welcome == null ? 0 : welcome.delayMicros());
    }

    /** The game time by which what is sent now will most likely be at the home. */
    long arrivalMicros(long nowMicros) {
        return gameMicros(nowMicros) + home.roundTripMicros() / 2 + home.jitterMicros(nowMicros) + MARGIN_MICROS;
    }

    /** Far enough back that the update after it has arrived. */
    long pastMicros(boolean finalOnly, long nowMicros) {
        // A delay of two steps has no room for jitter.
        long jitterMicros = followsSteps() ? home.jitterMicros(nowMicros) : 0;
        return gameMicros(nowMicros) - home.roundTripMicros() / 2 - delayMicros(finalOnly) - jitterMicros;
    }

    boolean isFinalOnly(Table<?, ?> table) {
        return welcome != null && welcome.schema().finalOnly().contains(table.name());
    }

    /** Two changes of a row fit in it. */
    long delayMicros(boolean finalOnly) {
        long everyMicros =
                Math.max(welcome == null ? 0 : welcome.updateMicros(), ticks == null ? 0 : ticks.microsOf(1));
        return 2
                * Math.max(
                        everyMicros,
                        finalOnly
                                ? ServerMessage.FINAL_STEP_MICROS
                                : followsSteps() ? 0 : MIN_INTERPOLATION_MICROS / 2);
    }
}
