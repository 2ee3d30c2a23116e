package dev.mirrorwarp.core.shedding;

import java.util.random.RandomGenerator;

/** The choice of a policy, with its parameters. */
public sealed interface Shedding {
    /** Makes the policy for one mirror. */
    Policy start(long deadlineMicros, RandomGenerator random);

    /**
     * Skips whatever is superseded while it waits. It has nothing to tune, and since it never looks at delay, it cannot
     * take a long link for overload.
     */
    record Fresh() implements Shedding {
        @Override
        public Policy start(long deadlineMicros, RandomGenerator random) {
            return (delayMicros, waiting) -> waiting.skipAll();
        }
    }

    /** Runs every event that arrives. */
    record Off() implements Shedding {
        @Override
        public Policy start(long deadlineMicros, RandomGenerator random) {
            return (delayMicros, waiting) -> {};
        }
    }

    /** Skips all that is obsolete whenever an event is past the deadline. */
    record OnOff() implements Shedding {
        @Override
        public Policy start(long deadlineMicros, RandomGenerator random) {
            return (delayMicros, waiting) -> {
                if (delayMicros > deadlineMicros) {
                    waiting.skipAll();
                }
            };
        }
    }

    /**
     * Skips obsolete events early, at random, as the average delay rises.
     *
     * @param weight of a new sample in the average, above 0 and at most 1
     */
    record IlaRed(double weight, Ramp obsolete) implements Shedding {
        public static final IlaRed PUBLISHED = new IlaRed(IlaRio.PUBLISHED.weight, IlaRio.PUBLISHED.obsolete);

        public IlaRed {
            Ila.requireWeight(weight);
        }

        @Override
        public Policy start(long deadlineMicros, RandomGenerator random) {
            return new Ila(weight, obsolete, null, random);
        }
    }

    /**
     * As {@link IlaRed}, and puts off valid events too if skipping all the obsolete ones is not enough.
     *
     * @param valid starts no lower than {@code obsolete} ends
     */
    record IlaRio(double weight, Ramp obsolete, Ramp valid) implements Shedding {
        public static final IlaRio PUBLISHED = new IlaRio(1.0 / 8, new Ramp(50, 100, 0.2), new Ramp(150, 225, 0.3));

        public IlaRio {
            Ila.requireWeight(weight);
            if (valid.minMillis() < obsolete.maxMillis()) {
                throw new IllegalArgumentException("valid events are shed only once all obsolete ones are skipped, so"
                        + " their minimum (" + valid.minMillis() + " ms) cannot be below the obsolete maximum ("
                        + obsolete.maxMillis() + " ms)");
            }
        }

        @Override
        public Policy start(long deadlineMicros, RandomGenerator random) {
            return new Ila(weight, obsolete, valid, random);
        }
    }
}
