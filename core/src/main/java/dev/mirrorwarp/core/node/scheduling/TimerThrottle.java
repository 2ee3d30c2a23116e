package dev.mirrorwarp.core.node.scheduling;

import dev.mirrorwarp.core.room.RoomTurn;
import dev.mirrorwarp.core.room.TurnInput;

/**
 * Finds the least delay that timers must have while the rooms together cost more time than the mirror has. No one room can tell: it runs
 * all that is due whenever it gets a turn, and only its turns become rare.
 */
final class TimerThrottle {
    private static final long SAMPLE_MICROS = 250_000;
    /** A pause, or many rooms' timers falling due together, is over sooner. */
    private static final int LASTING_SAMPLES = 4;

    /** Slowing timers is of no use if they are less than this share of the work. */
    private static final int TIMER_SHARE_DIVISOR = 4;

    private static final long MAX_DELAY_MICROS = 1_000_000;
    /** For each sample's time. It is slow, since a room takes up a shorter delay only when its last slowing runs out. */
    private static final double DECAY = 0.96;

    private static final class Sample {
        long workMicros;
        long timerMicros;
        // Of the turns that ran timers.
        long turns;
        long waitMicros;
        long timerRuns;
    }

    private Sample sample = new Sample();
    private long sampledMicros;
    private int overloadedSamples;
    private long delayMicros;
    /** The wait for each run of a timer when the overload was found. The slowing ends well below it. */
    private long firstWaitMicros;

    /** 0 unless timers are to be slowed. */
    long minDelayMicros(long nowMicros) {
        if (nowMicros - sampledMicros >= SAMPLE_MICROS) {
            review((nowMicros - sampledMicros) / SAMPLE_MICROS);
            sample = new Sample();
            sampledMicros = nowMicros;
        }
        return delayMicros;
    }

    /** Takes in a turn that is back, and how long it waited behind other rooms'. */
    void returned(RoomTurn turn, long waitMicros) {
        sample.workMicros += turn.elapsedMicros();
        if (turn.timerRuns() > 0) {
            sample.timerMicros += turn.timerMicros();
            sample.turns++;
            sample.waitMicros += waitMicros;
            sample.timerRuns += turn.timerRuns();
        }
    }

    private void review(long periods) {
        boolean isTimers = TIMER_SHARE_DIVISOR * sample.timerMicros > sample.workMicros;
        long waitMicros = isTimers ? sample.waitMicros / sample.turns : 0;
        overloadedSamples = waitMicros > TurnInput.CROWDED_WAIT_MICROS ? overloadedSamples + 1 : 0;
        if (delayMicros == 0 && overloadedSamples >= LASTING_SAMPLES) {
            firstWaitMicros = sample.waitMicros / sample.timerRuns;
            delayMicros = Math.min(MAX_DELAY_MICROS, 2 * firstWaitMicros);
        } else if (overloadedSamples > 0) {
            delayMicros = Math.min(MAX_DELAY_MICROS, delayMicros + delayMicros / 8);
        } else if (waitMicros < TurnInput.CROWDED_WAIT_MICROS / 2) {
            delayMicros = (long) ((double) delayMicros * StrictMath.pow(DECAY, (double) periods));
            delayMicros = delayMicros > firstWaitMicros / 2 ? delayMicros : 0;
        }
    }
}
