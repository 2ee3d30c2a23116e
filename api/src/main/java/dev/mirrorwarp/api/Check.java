package dev.mirrorwarp.api;

/**
 * Decides whether a command may become an event. It runs once, at the player's home, and is not replicated: a checked
 * move is still an overwrite.
 *
 * <p>A check stops cheating, not races. Two homes can both see an item unsold, so invariants belong in rules.
 */
@FunctionalInterface
public interface Check<C> {
    boolean allows(C command, Home home);
}
