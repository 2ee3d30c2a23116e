package dev.mirrorwarp.core.health;

/** The mirror cannot go on, for a reason that its operator can put right. The message is one line for them. */
public final class Halt extends Error {
    public Halt(String reason) {
        super(reason);
    }

    public Halt(String reason, Throwable cause) {
        super(reason, cause);
    }

    public static Halt damaged(String what) {
        return new Halt("the stored world is damaged (" + what + "): restore the data directory, or empty it to copy"
                + " the world from the other mirrors");
    }
}
