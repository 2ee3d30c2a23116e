package dev.mirrorwarp.lab.replay;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Runs an action on close, or when the JVM is told to end, as by Ctrl-C. */
final class Cleanup implements AutoCloseable {
    private final Runnable action;
    private final Thread hook;
    private boolean done;

    Cleanup(Runnable action) {
        this.action = action;
        hook = new Thread(this::run, "cleanup");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Acquires a resource for the action to release. Does nothing if the action has already run. */
    synchronized void unlessEnding(Runnable acquisition) {
        if (!done) {
            acquisition.run();
        }
    }

    @Override
    public void close() {
        run();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException ending) {
            // The JVM is shutting down. Any failure that led here was caused by that, so wait for the exit and report
            // nothing.
            while (true) {
                LockSupport.park();
            }
        }
    }

    private synchronized void run() {
        if (!done) {
            done = true;
            action.run();
        }
    }

    static void deleteTree(Path root) {
        try (Stream<Path> paths = Files.walk(root)) {
            paths.sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
