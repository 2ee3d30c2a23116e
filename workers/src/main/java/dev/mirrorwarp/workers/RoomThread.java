package dev.mirrorwarp.workers;

import dev.mirrorwarp.core.rules.RuleGuard;

/** A thread that runs game code, and so may have to be given up. It is a daemon, so it never keeps the process alive. */
final class RoomThread extends Thread {
    private volatile boolean abandoned;

    RoomThread(String name, Runnable work) {
        super(
                () -> {
                    try {
                        work.run();
                    } catch (RuleGuard.Abandoned expected) {
                        // Its room has gone on without it.
                    }
                },
                name);
        setDaemon(true);
    }

    boolean isAbandoned() {
        return abandoned;
    }

    /** Asks it to end: at the next {@link Checkpoint}, at its next use of the world, or in whatever it waits for. */
    void abandon() {
        abandoned = true;
        setUncaughtExceptionHandler((thread, stopped) -> {});
        Checkpoint.arm(this);
        interrupt();
    }

    /**
     * Ends it by force, for a loop without checkpoints: in the JDK's code, or in a game that we did not load. That is safe here,
     * since an abandoned thread shares nothing with the engine that it could leave half changed. Java 20 took this away.
     *
     * @return false if this JVM cannot
     */
    @SuppressWarnings({"deprecation", "removal"})
    boolean kill() {
        try {
            stop();
            return true;
        } catch (UnsupportedOperationException | NoSuchMethodError gone) {
            return false;
        }
    }
}
