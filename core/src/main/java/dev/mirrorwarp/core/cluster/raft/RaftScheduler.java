package dev.mirrorwarp.core.cluster.raft;

import io.microraft.executor.RaftNodeExecutor;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;

/**
 * MicroRaft's clock and executor. Its heartbeats are set in whole seconds, which is too slow for a game, so its time runs
 * faster than ours: one of its seconds is a quarter of a real one, or the longest round trip if that is more.
 */
final class RaftScheduler extends Clock implements RaftNodeExecutor {
    private record Task(double dueMillis, long order, Runnable action) {}

    private static final long MIN_SECOND_MICROS = 250_000;

    /** MicroRaft's own jitter is a tenth of its second, and would have two candidates tie again and again. */
    private static final double JITTER = 0.4;

    private final Queue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingDouble(Task::dueMillis).thenComparingLong(Task::order));
    private final RandomGenerator random;
    private long order;
    private long localMicros;
    private double microsPerMilli = MIN_SECOND_MICROS / 1_000.0;

    /** Not 0, which it would take for the time of a heartbeat. */
    private double millis = 1e6;

    RaftScheduler(RandomGenerator random, long localMicros) {
        this.random = random;
        this.localMicros = localMicros;
    }

    /** Moves on, and runs what is due. */
    void run(long nowMicros, long roundTripMicros) {
        millis += (double) (nowMicros - localMicros) / microsPerMilli;
        localMicros = nowMicros;
        microsPerMilli = (double) Math.max(MIN_SECOND_MICROS, roundTripMicros) / 1_000;
        while (!tasks.isEmpty() && tasks.element().dueMillis <= millis) {
            tasks.remove().action.run();
        }
    }

    long deadlineMicros() {
        return tasks.isEmpty()
                ? Long.MAX_VALUE
                : localMicros + (long) Math.ceil((tasks.element().dueMillis - millis) * microsPerMilli);
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(new Task(millis, order++, task));
    }

    @Override
    public void submit(Runnable task) {
        execute(task);
    }

    @Override
    public void schedule(Runnable task, long delay, TimeUnit unit) {
        tasks.add(new Task(millis + (double) unit.toMillis(delay) * (1 + JITTER * random.nextDouble()), order++, task));
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli((long) millis);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return this;
    }
}
