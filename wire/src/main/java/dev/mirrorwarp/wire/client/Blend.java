package dev.mirrorwarp.wire.client;

/** Finds the value part of the way between two. */
@FunctionalInterface
public interface Blend<V> {
    /** {@code share} is between 0, for {@code from}, and 1. In a room that steps it goes down to -1, which is as far on the other side of {@code from}. */
    V between(V from, V to, double share);
}
