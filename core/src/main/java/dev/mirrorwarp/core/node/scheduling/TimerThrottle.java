package dev.mirrorwarp.core.node.scheduling;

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
    /** The period at which timers ran when the overload was found. The slowing ends well below it. */
    private long unslowedMicros;

    /** 0 unless timers are to be slowed. */
    long minDelayMicros() {
        return delayMicros;
    }

    /** Takes in a turn that is back, and how long it waited for a thread and to be taken back. */
    void returned(long waitMicros, long workMicros, long timerMicros, int timerRuns, long nowMicros) {
        sample.workMicros += workMicros;
        if (timerRuns > 0) {
            sample.timerMicros += timerMicros;
            sample.turns++;
            sample.waitMicros += waitMicros;
            sample.timerRuns += timerRuns;
        }
        if (nowMicros - sampledMicros >= SAMPLE_MICROS) {
            review();
            sample = new Sample();
            sampledMicros = nowMicros;
        }
    }

    private void review() {
        long waitMicros = sample.waitMicros / Math.max(1, sample.turns);
        boolean overloaded =
                waitMicros > TurnInput.CROWDED_WAIT_MICROS && TIMER_SHARE_DIVISOR * sample.timerMicros > sample.workMicros;
        overloadedSamples = overloaded ? overloadedSamples + 1 : 0;
        if (overloaded && (delayMicros > 0 || overloadedSamples >= LASTING_SAMPLES)) {
            long periodMicros = sample.waitMicros / sample.timerRuns;
            unslowedMicros = delayMicros == 0 ? periodMicros : unslowedMicros;
            delayMicros = Math.min(MAX_DELAY_MICROS, delayMicros == 0 ? 2 * periodMicros : delayMicros + delayMicros / 8);
        } else if (waitMicros < TurnInput.CROWDED_WAIT_MICROS / 2) {
            // Slowly, since a room takes up a shorter delay only when its last slowing runs out.
            delayMicros = delayMicros > unslowedMicros / 2 ? delayMicros - delayMicros / 24 : 0;
        }
    }
}
