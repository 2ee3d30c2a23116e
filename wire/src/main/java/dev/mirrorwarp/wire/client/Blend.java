package dev.mirrorwarp.wire.client;

import java.util.function.BiPredicate;

/** Finds the value part of the way between two. */
@FunctionalInterface
public interface Blend<V> {
    /** {@code share} is between 0, for {@code from}, and 1. In a room that steps it goes down to -1, which is as far on the other side of {@code from}. */
    V between(V from, V to, double share);

    /** Whether a change must not blend, such as a respawn. */
    default boolean jumps(V from, V to) {
        return false;
    }

    /** This blend, apart from the changes that {@code jumps} picks out. */
    default Blend<V> unless(BiPredicate<V, V> jumps) {
        Blend<V> smooth = this;
        return new Blend<>() {
            @Override
            public V between(V from, V to, double share) {
                return jumps(from, to) ? from : smooth.between(from, to, share);
            }

            @Override
            public boolean jumps(V from, V to) {
                return jumps.test(from, to);
            }
        };
    }
}
