package dev.mirrorwarp.core.node;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.link.clock.Stamper;
import dev.mirrorwarp.core.node.session.Admission;
import dev.mirrorwarp.core.room.shedding.Backlog;
import dev.mirrorwarp.core.room.timeline.Timeline;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the next piece of work: the oldest, whether it is an arrival, a re-run or a timer. So all that has arrived is
 * taken in before any later event runs again, and a burst of late events costs one rollback.
 */
final class Scheduler {
    private final Timeline timeline;
    private final Backlog backlog;
    private final Stamper stamper;
    private final LongSupplier completeBeforeMicros;

    /** Every peer's event stamped before {@code completeBeforeMicros} has reached the backlog. */
    Scheduler(Timeline timeline, Backlog backlog, Stamper stamper, LongSupplier completeBeforeMicros) {
        this.timeline = timeline;
        this.backlog = backlog;
        this.stamper = stamper;
        this.completeBeforeMicros = completeBeforeMicros;
    }

    /** Does one piece of work, and returns false if there was none. */
    boolean work() {
        Stamp own = timeline.nextWork(timerMicros());
        Stamp arrived = backlog.oldestWaiting();
        Stamp oldest = own == null || (arrived != null && arrived.isBefore(own)) ? arrived : own;
        Stamp shed = backlog.oldestShed();
        if (shed != null && (oldest == null || (shed.isBefore(oldest) && isDue(shed.cut())))) {
            backlog.heal(stamper.micros());
        } else if (oldest == null) {
            return false;
        } else if (oldest.equals(own)) {
            timeline.work(timerMicros());
        } else {
            backlog.takeUp(stamper.micros());
        }
        return true;
    }

    /** Tells the timeline how far it has all events. */
    void reportCompleteness() {
        timeline.completeBefore(completeMicros());
    }

    /** Settles the next cut, and returns false if it cannot yet. */
    boolean settleNext() {
        return Cuts.micros(timeline.lastSettled().number() + 1) <= completeMicros() && timeline.settleNext();
    }

    /** How long until there is work, or another cut, if nothing arrives. */
    long idleMicros() {
        if (backlog.size() > 0 || timeline.nextWork(timerMicros()) != null) {
            return 0;
        }
        long cut = Cuts.micros(Cuts.reachedAt(stamper.micros()) + 1);
        long timer = timeline.nextDueMicros();
        return stamper.microsUntil(timer <= horizonMicros() ? Math.min(cut, timer) : cut);
    }

    private boolean isDue(long cut) {
        return Cuts.micros(cut) <= arrivedMicros();
    }

    /** Every command before this time has arrived. */
    private long arrivedMicros() {
        return Math.min(timerMicros(), completeBeforeMicros.getAsLong());
    }

    /** Every command before this time has also been run or skipped. */
    private long completeMicros() {
        return Math.min(arrivedMicros(), Math.min(microsOf(backlog.oldestWaiting()), microsOf(backlog.oldestShed())));
    }

    private static long microsOf(@Nullable Stamp stamp) {
        return stamp == null ? Long.MAX_VALUE : stamp.micros();
    }

    private long timerMicros() {
        return Math.min(stamper.micros(), horizonMicros());
    }

    private long horizonMicros() {
        return Cuts.micros(timeline.lastFinal().number()) + Admission.HORIZON_MICROS;
    }
}
