package dev.mirrorwarp.bench.soak;

import dev.mirrorwarp.bench.harness.Trial;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps a fixed number of {@link Visitor}s coming and going, each on a thread of its own. */
final class Visitors implements AutoCloseable {
    private static final int COUNT = 3 * RoomRota.GROUPS;

    /** Between one visitor's start and the next, so that they do not all send at the same moment. */
    private static final long STAGGER_MILLIS = 70;

    final CommandLog commands = new CommandLog();
    final RoomRota rooms = new RoomRota();

    private final AtomicLong visits = new AtomicLong();
    private final ExecutorService threads = Executors.newFixedThreadPool(COUNT);
    private final CompletableFuture<Boolean> failure = new CompletableFuture<>();
    private volatile boolean leaving;

    Visitors(List<Integer> ports) {
        for (int i = 0; i < COUNT; i++) {
            int number = i;
            threads.execute(() -> keepVisiting(number, ports));
        }
        threads.shutdown();
    }

    long visits() {
        return visits.get();
    }

    /** Waits this long, but throws as soon as a visit has failed. */
    void playFor(Duration length) throws InterruptedException, ExecutionException {
        failure.copy()
                .completeOnTimeout(false, length.toNanos(), TimeUnit.NANOSECONDS)
                .get();
    }

    /** Lets the visits that have begun end, and throws if any has failed. */
    void finish() throws InterruptedException, ExecutionException {
        leaving = true;
        Trial.check(threads.awaitTermination(1, TimeUnit.MINUTES), "a visit did not end");
        playFor(Duration.ZERO);
    }

    @Override
    public void close() {
        leaving = true;
        threads.shutdownNow();
    }

    private void keepVisiting(int number, List<Integer> ports) {
        try {
            Thread.sleep(number * STAGGER_MILLIS);
            Visitor visitor = new Visitor(number, ports, commands);
            while (!leaving) {
                visitor.visit(rooms.roomOf(number % RoomRota.GROUPS));
                visits.incrementAndGet();
            }
        } catch (Exception e) {
            failure.completeExceptionally(e);
        }
    }
}
