package dev.mirrorwarp.core.health;

/** The mirror can no longer vouch for its world, and stops. An error, so that no rule's {@code catch} hides it. */
public final class BrokenInvariant extends Error {
    public BrokenInvariant(String what) {
        super(what);
    }

    public BrokenInvariant(String what, Throwable cause) {
        super(what, cause);
    }

    /** An assertion that is always on. */
    public static void unless(boolean holds, String what) {
        if (!holds) {
            throw new BrokenInvariant(what);
        }
    }
}
