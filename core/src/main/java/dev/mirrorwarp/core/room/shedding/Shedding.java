package dev.mirrorwarp.core.room.shedding;

import dev.mirrorwarp.core.event.Labels;
import java.util.List;
import java.util.random.RandomGenerator;

/** The choice of a policy, with its parameters. */
public sealed interface Shedding {
    /**
     * Finds a policy by its {@link #label}, in any letter case. It has the published parameters.
     *
     * @throws IllegalArgumentException with the choices, if there is none
     */
    static Shedding named(String name) {
        return Labels.find("shedding policy", name, all(), Shedding::label);
    }

    /** Every policy, with the published parameters. */
    static List<Shedding> all() {
        return List.of(new Fresh(), new Off(), new OnOff(), IlaRed.PUBLISHED, IlaRio.PUBLISHED);
    }

    /** Its name in options, configuration and results. */
    String label();

    /**
     * The same policy with those of these parameters that it has.
     *
     * @throws IllegalArgumentException if they do not suit it
     */
    default Shedding tuned(double weight, Ramp obsolete, Ramp valid) {
        return this;
    }

    /** Makes the policy for one mirror. */
    Policy start(long deadlineMicros, RandomGenerator random);

    /**
     * Runs the oldest stamp first, and skips whatever is superseded while it waits. It has nothing to tune, and since it
     * never looks at delay, it cannot take a long link for overload.
     */
    record Fresh() implements Shedding {
        @Override
        public String label() {
            return "fresh";
        }

        @Override
        public Policy start(long deadlineMicros, RandomGenerator random) {
            return new Policy() {
                @Override
                public void takeUp(long delayMicros, Waiting waiting) {
                    waiting.skipAll();
                }

                @Override
                public boolean takesOldestFirst() {
                    return true;
                }
            };
        }
    }

    /** Runs every event that arrives. */
    record Off() implements Shedding {
        @Override
        public String label() {
            return "off";
        }

        @Override
        public Policy start(long deadlineMicros, RandomGenerator random) {
            return (delayMicros, waiting) -> {};
        }
    }

    /** Skips all that is obsolete whenever an event is past the deadline. */
    record OnOff() implements Shedding {
        @Override
        public String label() {
            return "on-off";
        }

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
        public String label() {
            return "ila-red";
        }

        @Override
        public Shedding tuned(double weight, Ramp obsolete, Ramp valid) {
            return new IlaRed(weight, obsolete);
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
        public String label() {
            return "ila-rio";
        }

        @Override
        public Shedding tuned(double weight, Ramp obsolete, Ramp valid) {
            return new IlaRio(weight, obsolete, valid);
        }

        @Override
        public Policy start(long deadlineMicros, RandomGenerator random) {
            return new Ila(weight, obsolete, valid, random);
        }
    }
}
