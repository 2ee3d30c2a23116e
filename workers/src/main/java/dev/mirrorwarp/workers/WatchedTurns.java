package dev.mirrorwarp.workers;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.room.RoomTurn;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Runs turns one at a time, each while its caller waits and watches. So a simulation stays repeatable, and outlives a runaway. */
public final class WatchedTurns {
    /** A test keeps no thread for long after its last turn. */
    private static final long KEEP_ALIVE_SECONDS = 1;

    private final Duration ruleLimit;
    private volatile @Nullable Watchdog watchdog;
    private ExecutorService executor = newExecutor();

    public WatchedTurns(Duration ruleLimit) {
        this.ruleLimit = ruleLimit;
    }

    /** Returns once {@code work} has seen the turn through, or the turn has been abandoned. */
    public void run(RoomTurn turn, Runnable work) {
        Future<?> done = executor.submit(work);
        while (true) {
            try {
                done.get(Watchdog.TICK_MILLIS, TimeUnit.MILLISECONDS);
                return;
            } catch (TimeoutException slow) {
                if (requireNonNull(watchdog).tick(turn)) {
                    executor.shutdown();
                    executor = newExecutor();
                    return;
                }
            } catch (ExecutionException e) {
                throw new IllegalStateException("a turn keeps its failures to itself", e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("the test was interrupted", e);
            }
        }
    }

    private ExecutorService newExecutor() {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                1, 1, KEEP_ALIVE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                    RoomThread thread = new RoomThread("test-room", work);
                    watchdog = new Watchdog(thread, ruleLimit);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
