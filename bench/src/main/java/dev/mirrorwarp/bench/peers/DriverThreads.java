package dev.mirrorwarp.bench.peers;

import dev.mirrorwarp.bench.harness.Trial;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** The threads that drive a trial's nodes, and the wait for what they sent. */
public final class DriverThreads {
    public static final int NODES = 3;
    public static final Duration PATIENCE = Duration.ofSeconds(20);

    /** How often a wait checks its condition at most, so that a long wait disturbs little. */
    private static final int CHECKS = 20_000;

    /** What one node's thread does. */
    public interface Job {
        void run(int node) throws Exception;
    }

    private DriverThreads() {}

    /** Runs a job for each node at once. It returns when all have ended, or throws as soon as one does. */
    public static void run(Job job) throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(NODES);
        try {
            ExecutorCompletionService<Integer> jobs = new ExecutorCompletionService<>(threads);
            IntStream.range(0, NODES).forEach(node -> {
                var unused = jobs.submit(() -> {
                    job.run(node);
                    return node;
                });
            });
            for (int ended = 0; ended < NODES; ended++) {
                jobs.take().get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    /** Waits for a condition, and fails with this message if it does not come to hold. */
    public static void await(BooleanSupplier condition, String otherwise) {
        await(condition, PATIENCE, otherwise);
    }

    public static void await(BooleanSupplier condition, Duration patience, String otherwise) {
        long startNanos = System.nanoTime();
        while (!condition.getAsBoolean()) {
            Trial.check(System.nanoTime() - startNanos < patience.toNanos(), otherwise);
            LockSupport.parkNanos(patience.toNanos() / CHECKS);
        }
    }
}
