package dev.mirrorwarp.workers;

import dev.mirrorwarp.core.node.scheduling.Shard;
import dev.mirrorwarp.core.room.RoomTurn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A thread for each of a mirror's shards, and one that watches them.
 *
 * <p>A room has its thread for about a millisecond at a time. One rule may take far longer, and the rooms behind it should not
 * wait. So its thread is left to finish that turn alone, and the shard gets a new one.
 */
public final class ShardThreads implements AutoCloseable {
    /** How long one call of a game's code may take, unless a server is told otherwise. */
    public static final Duration DEFAULT_RULE_LIMIT = Duration.ofSeconds(1);

    private static final long TURN_NANOS = 1_000_000;

    /** Bounds the threads that are finishing long turns. More would only share the same cores. */
    private static final int MAX_DETACHED = 32;

    /** With nothing to watch for this many ticks, the watchdog sleeps until there is. */
    private static final int IDLE_TICKS = 5;

    private final class Worker {
        final Shard shard;
        final RoomThread thread;
        final Watchdog watchdog;
        volatile @Nullable RoomTurn turn;

        /** Whether it has found its shard empty, and rests. */
        volatile boolean idle;

        /** Whether its shard has another thread, so that this one ends with its turn. */
        volatile boolean detached;

        /** The turn that it was in at the last tick. */
        @Nullable
        RoomTurn seen;

        Worker(int number) {
            shard = shards.get(number);
            thread = new RoomThread(name + "-" + number, this::work);
            watchdog = new Watchdog(thread, ruleLimit);
        }

        private void work() {
            long toldNanos = System.nanoTime();
            while (!detached && !closed) {
                RoomTurn next = shard.poll();
                if (next == null) {
                    rest();
                    toldNanos = System.nanoTime();
                    continue;
                }
                turn = next;
                next.finish(steps(next));
                turn = null;
                // Waking the mirror's thread costs more than a small turn does, so several share it.
                if (detached || (shard.hasTurns() && System.nanoTime() - toldNanos > TURN_NANOS)) {
                    toldNanos = System.nanoTime();
                    onTurnsEnded.run();
                }
            }
        }

        /** Returns how many microseconds they took. */
        private long steps(RoomTurn next) {
            long startNanos = System.nanoTime();
            long nanos = 0;
            for (boolean more = true; more && nanos < TURN_NANOS; nanos = System.nanoTime() - startNanos) {
                more = next.step(nanos / 1_000);
            }
            return nanos / 1_000;
        }

        private void rest() {
            idle = true;
            Thread waiting = waiter;
            if (waiting == null) {
                onTurnsEnded.run();
            } else {
                LockSupport.unpark(waiting);
            }
            while (!shard.hasTurns() && !detached && !closed) {
                // A rule may have left the flag set, and parking would then return at once.
                Thread.interrupted();
                LockSupport.park();
            }
            idle = false;
        }
    }

    private final String name;
    private final List<Shard> shards;
    private final Duration ruleLimit;
    private final Runnable onTurnsEnded;

    /** By shard. */
    private final List<Worker> workers = new CopyOnWriteArrayList<>();

    /** For the watchdog's thread alone. */
    private final List<Worker> finishing = new ArrayList<>();

    private final Thread watcher;
    private volatile @Nullable Thread waiter;
    private volatile int idleTicks;
    private volatile boolean closed;

    /** {@code onTurnsEnded} is called on any thread, and must have the mirror work soon. */
    public ShardThreads(String name, List<Shard> shards, Duration ruleLimit, Runnable onTurnsEnded) {
        this.name = name;
        this.shards = shards;
        this.ruleLimit = ruleLimit;
        this.onTurnsEnded = onTurnsEnded;
        IntStream.range(0, shards.size()).forEach(number -> workers.add(new Worker(number)));
        watcher = new Thread(this::watch, name + "-watchdog");
        watcher.setDaemon(true);
        workers.forEach(worker -> worker.thread.start());
        watcher.start();
    }

    /**
     * Sets the threads going on the turns that the mirror has handed out, and waits a little for them. A short wait is cheaper than
     * being woken. For the mirror's thread.
     *
     * @return whether all those turns have ended
     */
    public boolean run(long waitMicros) {
        long endNanos = System.nanoTime() + 1_000 * waitMicros;
        waiter = Thread.currentThread();
        for (Worker worker : workers) {
            if (worker.shard.hasTurns()) {
                LockSupport.unpark(worker.thread);
                wakeWatcher();
            }
        }
        for (long left = 1_000 * waitMicros; left > 0 && !isIdle(); left = endNanos - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
        waiter = null;
        return isIdle();
    }

    /** Whether no shard has a turn, apart from those that have been left to finish alone. */
    public boolean isIdle() {
        for (Worker worker : workers) {
            if (worker.shard.hasTurns() || !worker.idle) {
                return false;
            }
        }
        return true;
    }

    /** Lets the threads end, without waiting for them. One that is in a runaway is still seen to. */
    @Override
    public void close() {
        closed = true;
        workers.forEach(worker -> LockSupport.unpark(worker.thread));
        LockSupport.unpark(watcher);
    }

    private void wakeWatcher() {
        boolean asleep = idleTicks >= IDLE_TICKS;
        idleTicks = 0;
        if (asleep) {
            LockSupport.unpark(watcher);
        }
    }

    @SuppressWarnings(
            "NonAtomicVolatileUpdate") // A count that is lost only keeps it awake, or is made good by the next tick.
    private void watch() {
        for (boolean busy = true; busy || !closed; ) {
            LockSupport.parkNanos(idleTicks < IDLE_TICKS ? Watchdog.TICK_MILLIS * 1_000_000 : 500_000_000);
            try {
                busy = tick();
            } catch (OutOfMemoryError e) {
                // A rule that fills the heap frees it again by the same error. The next one must still be watched.
                busy = true;
            }
            idleTicks = busy ? 0 : Math.min(IDLE_TICKS, idleTicks + 1);
        }
    }

    /** Returns whether any thread is in a turn. */
    private boolean tick() {
        finishing.removeIf(worker -> !worker.thread.isAlive() || abandons(worker));
        boolean busy = !finishing.isEmpty();
        for (int number = 0; number < workers.size(); number++) {
            Worker worker = workers.get(number);
            RoomTurn turn = worker.turn;
            boolean isLong = turn != null && turn == worker.seen;
            worker.seen = turn;
            busy |= turn != null;
            if (abandons(worker)) {
                replace(number);
            } else if (isLong && mayDetach(worker)) {
                finishing.add(replace(number));
            }
        }
        return busy;
    }

    /** Rules that fill the heap are left to run only a few at a time, or it would be full before any could be blamed. */
    private boolean mayDetach(Worker worker) {
        return !closed
                && finishing.size() < MAX_DETACHED
                && !(worker.watchdog.isTakingMuchHeap()
                        && finishing.stream().anyMatch(other -> other.watchdog.isTakingMuchHeap()));
    }

    private boolean abandons(Worker worker) {
        RoomTurn turn = worker.turn;
        boolean abandoned = turn != null && worker.watchdog.tick(turn);
        if (abandoned) {
            onTurnsEnded.run();
        }
        return abandoned;
    }

    /** Returns the worker that the shard had. */
    private Worker replace(int number) {
        Worker fresh = new Worker(number);
        Worker old = workers.set(number, fresh);
        old.detached = true;
        LockSupport.unpark(old.thread);
        fresh.thread.start();
        return old;
    }
}
