package dev.mirrorwarp.api;

/**
 * What one type of event does. A rule may run several times and on every mirror, so it must depend on nothing but its
 * arguments and touch nothing but its world. If it throws an exception, the event changes nothing.
 */
@FunctionalInterface
public interface Rule<E> {
    void apply(E event, World world);
}
