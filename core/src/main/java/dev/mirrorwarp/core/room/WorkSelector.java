package dev.mirrorwarp.core.room;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.room.shedding.Backlog;
import dev.mirrorwarp.core.room.timeline.Timeline;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a room's next piece of work: the oldest, whether it is an arrival, a re-run or a timer. So all that has arrived is
 * taken in before any later event runs again, and a burst of late events costs one rollback.
 */
final class WorkSelector {
    /** What a piece of work was. */
    enum Work {
        NONE,
        TIMER,
        OTHER
    }

    private final Timeline timeline;
    private final Backlog backlog;
    private final BooleanSupplier speculates;

    /** Unless it {@code speculates}, a room runs a timer only once all that comes before it has arrived, and so only once. */
    WorkSelector(Timeline timeline, Backlog backlog, BooleanSupplier speculates) {
        this.speculates = speculates;
        this.timeline = timeline;
        this.backlog = backlog;
    }

    /** Does one piece of work, if there is any. */
    Work work(TurnInput input, long gameMicros) {
        Stamp own = timeline.nextWork(timerMicros(input));
        Stamp oldest = older(own, backlog.oldestWaiting());
        Stamp shed = backlog.oldestShed();
        if (shed != null
                && (oldest == null || (shed.isBefore(oldest) && Cuts.micros(shed.cut()) <= input.arrivedMicros()))) {
            backlog.heal(gameMicros);
        } else if (oldest == null) {
            return Work.NONE;
        } else if (oldest.equals(own)) {
            return timeline.work(timerMicros(input)) ? Work.TIMER : Work.OTHER;
        } else {
            backlog.takeUp(gameMicros);
        }
        return Work.OTHER;
    }

    /** The time of the oldest work, or {@link Long#MAX_VALUE} if there is none. */
    long oldestMicros(TurnInput input) {
        return Math.min(microsOf(timeline.nextWork(timerMicros(input))), oldestArrivalMicros());
    }

    /** Timers up to this game time are to run. */
    long timerMicros(TurnInput input) {
        return speculates.getAsBoolean() ? input.timerMicros() : input.arrivedMicros() - 1;
    }

    /** Every command before this time has arrived, and has been run or skipped. */
    long completeMicros(TurnInput input) {
        return Math.min(input.arrivedMicros(), oldestArrivalMicros());
    }

    private long oldestArrivalMicros() {
        return microsOf(older(backlog.oldestWaiting(), backlog.oldestShed()));
    }

    private static @Nullable Stamp older(@Nullable Stamp one, @Nullable Stamp other) {
        return one == null || (other != null && other.isBefore(one)) ? other : one;
    }

    private static long microsOf(@Nullable Stamp stamp) {
        return stamp == null ? Long.MAX_VALUE : stamp.micros();
    }
}
