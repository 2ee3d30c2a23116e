package dev.mirrorwarp.wire.client;

/** Finds the value part of the way between two. */
@FunctionalInterface
public interface Blend<V> {
    /** {@code share} is between 0, for {@code from}, and 1. */
    V between(V from, V to, double share);
}
