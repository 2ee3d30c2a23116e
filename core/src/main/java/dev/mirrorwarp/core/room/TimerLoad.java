package dev.mirrorwarp.core.room;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.room.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/**
 * Finds out when a room's timers cost more time than it can have. Nothing admits a timer, so such a room would fall further
 * and further behind, and since a cut needs every room, finality would stop for all.
 *
 * <p>It watches how far the next timer is overdue at the end of each turn. The worst single turn never counts, so a pause of
 * the whole process is not blamed on the room.
 */
final class TimerLoad {

    private static final long MIN_LOST_MICROS = 250_000;
    /** A room is blamed only for this much work, unless finality is late: then many small rooms may be the cause together. */
    private static final long MIN_BUSY_MICROS = 100_000;

    private static final long LATE_FINALITY_MICROS = 1_000_000;

    /** A pile of timers that are all due is no lighter for slowing those that follow. It gets this long. */
    private static final long MAX_PILE_MICROS = 1_500_000;

    /** With finality this late, a pile that would take this long at its pace so far is not given that time. */
    private static final long URGENT_FINALITY_MICROS = 2_000_000;

    private static final long HOPELESS_PILE_MICROS = 4 * MAX_PILE_MICROS;

    private static final long MAX_DELAY_MICROS = 60_000_000;

    /** A room that has had less than this share of a thread is behind because of the others. */
    private static final int LIGHT_DIVISOR = 8;
    /** The mirror's slowing leaves overdue timers as they are. Below this share of real time, they would take too long. */
    private static final double MIN_CROWDED_PACE = 0.25;

    /** How far such a room may fall behind before that slowing begins, and after. */
    private static final long MAX_CROWDED_LAG_MICROS = 1_500_000;

    private static final long MAX_THROTTLED_LAG_MICROS = 4_000_000;

    /** A sum without its largest term. */
    private static final class TrimmedSum {
        private long sum;
        private long largest;

        void add(long term) {
            sum += term;
            largest = Math.max(largest, term);
        }

        long micros() {
            return sum - largest;
        }
    }

    // Since the room last kept up, or was last slowed.
    private TrimmedSum lost = new TrimmedSum();
    private TrimmedSum timerBusy = new TrimmedSum();
    private long otherBusyMicros;
    private long timerRuns;

    /** The end of the first of those turns, and its runs. Its wait for a thread is not known, so the room's pace is taken from the later ones. */
    private long sinceMicros = -1;

    private long runsBefore;
    /** The time of the timer that was overdue then. */
    private long sinceTimerMicros;

    private long turns;
    private boolean estimated;
    private long lagMicros;

    /** If it has been slowed and has not caught up since: the game time from which its timers have their new delay. */
    private long slowedFromMicros = -1;

    /** The time of the timer that was overdue then. */
    private long slowedAtMicros;

    /** Call after a turn in which the room ran all its timers that were due. */
    void keptUp() {
        if (sinceMicros >= 0 || slowedFromMicros >= 0) {
            startOver();
            lagMicros = 0;
            slowedFromMicros = -1;
        }
    }

    /**
     * Call after a turn that has left a timer overdue.
     *
     * @return the ruling that the room needs, if any
     */
    @Nullable
    Ruling fellBehind(RoomTurn turn, String room, Timeline timeline, long gameMicros) {
        Stamp next = requireNonNull(timeline.nextTimer());

        if (sinceMicros < 0) {
            sinceMicros = gameMicros;
            runsBefore = turn.timerRuns();
            sinceTimerMicros = next.micros();
        } else {
            turns++;
        }

        lost.add(gameMicros - next.micros() - lagMicros);
        lagMicros = gameMicros - next.micros();
        timerBusy.add(turn.timerMicros());
        otherBusyMicros += turn.elapsedMicros() - turn.timerMicros();
        timerRuns += turn.timerRuns();
        if (lost.micros() < MIN_LOST_MICROS || timerBusy.micros() < Math.max(1, otherBusyMicros)) {
            return null;
        }
        // A ruling costs an epoch, in which every room has to settle again. So many rooms must not each ask for one.
        return isCrowdedOut(turn.input(), next, gameMicros) ? null : ruling(turn, room, timeline, next, gameMicros);
    }

    /** Whether the room is behind only because its turns are rare, and by little enough for the mirror's own slowing to mend that. */
    private boolean isCrowdedOut(TurnInput input, Stamp next, long gameMicros) {
        long elapsedMicros = gameMicros - sinceMicros;
        return LIGHT_DIVISOR * timerBusy.micros() < elapsedMicros
                && elapsedMicros > turns * TurnInput.CROWDED_WAIT_MICROS
                && (double) (next.micros() - sinceTimerMicros) > MIN_CROWDED_PACE * (double) elapsedMicros
                && gameMicros - next.micros()
                        < (input.minDelayMicros() > 0 && input.mayStamp()
                                ? MAX_THROTTLED_LAG_MICROS
                                : MAX_CROWDED_LAG_MICROS);
    }

    private @Nullable Ruling ruling(RoomTurn turn, String room, Timeline timeline, Stamp next, long gameMicros) {
        long finalAgeMicros = gameMicros - Cuts.micros(turn.input().finalCut());
        // Slowing a room does nothing for its messages, so for those it is blamed only by its own work.
        boolean isLate = finalAgeMicros > LATE_FINALITY_MICROS && !timeline.isMessage(next);
        if (!isLate && timerBusy.micros() < MIN_BUSY_MICROS) {
            return null;
        }

        if (next.micros() < slowedFromMicros) {
            if (timerBusy.micros() < MAX_PILE_MICROS
                    && !(finalAgeMicros > URGENT_FINALITY_MICROS && isHopeless(timeline, gameMicros))) {
                return null;
            }
            // Each ruling costs an epoch, so another is asked for only after as much work again.
            startOver();
            // From the pile's start, so that a mirror which is behind, or has to run it again, runs none of it.
            return new Ruling(
                    room,
                    timeline.firstUnsettledTimer(slowedAtMicros).orElse(next),
                    Ruling.Action.QUARANTINE_IF_SLOW_FOR_MOST,
                    0,
                    "more of its timers came due at once than it could run");
        }
        long delayMicros = sustainableDelayMicros(timeline, gameMicros);
        slowedAtMicros = next.micros();
        slowedFromMicros = next.micros() + delayMicros;
        startOver();
        return new Ruling(
                room,
                next,
                Ruling.Action.SLOW_TIMERS,
                delayMicros,
                "its timers take longer than their delays, which are now " + (delayMicros + 999) / 1_000
                        + " ms at least");
    }

    /** Twice the time that one run of each timer would take, at the pace that the room has had. */
    private long sustainableDelayMicros(Timeline timeline, long gameMicros) {
        return Math.min(
                MAX_DELAY_MICROS,
                2L
                        * Math.max(1, timeline.countTimersDueBy(gameMicros))
                        * (gameMicros - sinceMicros)
                        / Math.max(1, timerRuns - runsBefore));
    }

    /** It is asked once, since it walks the pile. */
    private boolean isHopeless(Timeline timeline, long gameMicros) {
        if (estimated || timerBusy.micros() < MIN_BUSY_MICROS) {
            return false;
        }
        estimated = true;
        return timeline.countTimersDueBy(gameMicros) * timerBusy.micros() / timerRuns > HOPELESS_PILE_MICROS;
    }

    private void startOver() {
        lost = new TrimmedSum();
        timerBusy = new TrimmedSum();
        otherBusyMicros = 0;
        timerRuns = 0;
        estimated = false;
        sinceMicros = -1;
        turns = 0;
    }
}
