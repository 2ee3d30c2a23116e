package dev.mirrorwarp.workers;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Calls game code that belongs to no room, and so has no watchdog, such as the method that makes the game. */
public final class TimeLimit {
    private static final long ENDING_MILLIS = 1_000;

    private TimeLimit() {}

    /**
     * Returns what the code returns, or throws what it throws.
     *
     * @throws TimeoutException with the code's stack trace, if it takes longer. Its thread is then ended
     */
    public static <T> T call(Supplier<T> code, Duration limit) throws TimeoutException, InterruptedException {
        FutureTask<T> task = new FutureTask<>(code::get);
        RoomThread thread = new RoomThread("game-code", task);
        thread.start();
        try {
            return task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e.getCause());
        } catch (TimeoutException e) {
            e.setStackTrace(thread.getStackTrace());
            thread.abandon();
            thread.join(ENDING_MILLIS);
            if (!thread.isAlive() || thread.kill()) {
                Checkpoint.disarm(thread);
            }
            throw e;
        }
    }
}
