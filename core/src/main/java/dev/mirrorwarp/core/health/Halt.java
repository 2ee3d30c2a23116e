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
        // One mirror's old backup could be chosen to resume from, and lose what has become final since.
        return new Halt("the stored world is damaged (" + what + "): empty the data directory to copy the world from"
                + " the other mirrors, and restore a backup only if none of them has it");
    }
}
