package dev.mirrorwarp.sim.audit;

/** A promise was broken. */
public final class Violation extends AssertionError {
    public Violation(String what) {
        super(what);
    }

    public Violation(String what, Throwable cause) {
        super(what, cause);
    }
}
