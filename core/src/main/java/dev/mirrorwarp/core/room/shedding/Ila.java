package dev.mirrorwarp.core.room.shedding;

import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Interactivity loss avoidance (Palazzi, Ferretti, Cacciaguerra and Roccetti, 2005): RED, steered by delay where a router
 * would use its queue's length. With one ramp it is ILA-RED. With two it is ILA-RIO, and the average is in one of five
 * phases: drop nothing; one obsolete event, perhaps; all of them; also one valid event, perhaps; everything.
 */
final class Ila implements Policy {
    /** One class of events. RED's counter raises the chance with each event spared, which spaces drops evenly. */
    private final class Dropper {
        private final Ramp ramp;
        private long spared;

        Dropper(Ramp ramp) {
            this.ramp = ramp;
        }

        void apply(BooleanSupplier dropOne, Runnable dropAll) {
            if (averageMillis >= ramp.maxMillis()) {
                dropAll.run();
                spared = 0;
            } else if (averageMillis < ramp.minMillis()) {
                spared = 0;
            } else {
                double base = ramp.probabilityAt(averageMillis);
                // The chance is base / (1 - spared * base), and certain once that divisor runs out.
                boolean chosen = random.nextDouble() * (1 - (double) spared * base) < base;
                spared = chosen && dropOne.getAsBoolean() ? 0 : spared + 1;
            }
        }
    }

    private final double weight;
    private final Dropper obsolete;
    private final @Nullable Dropper valid;
    private final RandomGenerator random;
    private double averageMillis;

    Ila(double weight, Ramp obsolete, @Nullable Ramp valid, RandomGenerator random) {
        this.weight = weight;
        this.obsolete = new Dropper(obsolete);
        this.valid = valid == null ? null : new Dropper(valid);
        this.random = random;
    }

    static void requireWeight(double weight) {
        if (!(weight > 0 && weight <= 1)) {
            throw new IllegalArgumentException("the filter's weight is above 0 and at most 1, not " + weight);
        }
    }

    @Override
    public void takeUp(long delayMicros, Waiting waiting) {
        averageMillis += weight * ((double) delayMicros / 1_000 - averageMillis);
        obsolete.apply(waiting::skipOne, waiting::skipAll);
        if (valid != null) {
            valid.apply(waiting::shedOne, waiting::shedAll);
        }
    }
}
