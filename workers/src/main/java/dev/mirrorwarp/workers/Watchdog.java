package dev.mirrorwarp.workers;

import com.sun.management.ThreadMXBean;
import dev.mirrorwarp.core.room.RoomTurn;
import dev.mirrorwarp.core.rules.RuleGuard;
import dev.mirrorwarp.core.rules.Runaway;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches the game code on one thread, and takes its room away if a single call runs too long or fills the heap. Another thread
 * calls {@link #tick} every {@value #TICK_MILLIS} ms.
 *
 * <p>It counts ticks and processor time, and never reads a clock. So a pause of the whole process, by the garbage collector or the
 * operating system, is not blamed on the rule that happened to be running.
 */
final class Watchdog {
    static final long TICK_MILLIS = 20;

    /** A call that waits, or gets little of a busy machine, has this many times the limit. */
    private static final int WAITING_FACTOR = 2;

    // Garbage is no fault, so a call has to have taken much, and the heap has to have filled meanwhile. Both are shares
    // of what is still free, so that several calls which fill it together are each stopped sooner.
    private static final double MAX_ALLOCATED_SHARE = 0.125;
    private static final double MAX_FILLED_SHARE = 0.33;

    /** How often an abandoned thread is stopped by force before it is left to itself. A rule may catch that and go on. */
    private static final int MAX_KILLS = 100;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final RoomThread thread;
    private final Duration limit;
    private final LongSupplier freeHeapBytes;

    private @Nullable RuleGuard guard;
    private long call;
    private int ticks;
    private long startCpuNanos;
    private long startBytes;
    private long mostFreeBytes;

    Watchdog(RoomThread thread, Duration limit) {
        this(thread, limit, Heap::freeBytes);
    }

    Watchdog(RoomThread thread, Duration limit, LongSupplier freeHeapBytes) {
        this.thread = thread;
        this.limit = limit;
        this.freeHeapBytes = freeHeapBytes;
    }

    /** Looks at the turn that the thread is in. Returns true if it has abandoned the thread, and ended the turn. */
    boolean tick(RoomTurn turn) {
        RuleGuard current = turn.guard();
        long currentCall = current.currentCall();
        if (currentCall == 0) {
            return false;
        }
        if (current != guard || currentCall != call) {
            guard = current;
            call = currentCall;
            ticks = 0;
            startCpuNanos = THREADS.getThreadCpuTime(thread.getId());
            startBytes = THREADS.getThreadAllocatedBytes(thread.getId());
            mostFreeBytes = freeHeapBytes.getAsLong();
            return false;
        }

        String problem = problem();
        Runaway runaway = problem == null ? null : current.abandon(call, problem, thread.getStackTrace());
        if (runaway != null) {
            thread.abandon();
            Thread reaper = new Thread(this::reap, thread.getName() + "-reaper");
            reaper.setDaemon(true);
            reaper.start();
            turn.abandon(runaway);
        }
        return runaway != null;
    }

    private @Nullable String problem() {
        ThreadInfo info = THREADS.getThreadInfo(thread.getId());
        // At a debugger's breakpoint.
        ticks += info != null && info.isSuspended() ? 0 : 1;
        long freeBytes = freeHeapBytes.getAsLong();
        mostFreeBytes = Math.max(mostFreeBytes, freeBytes);
        long allocatedBytes = THREADS.getThreadAllocatedBytes(thread.getId()) - startBytes;
        if (allocatedBytes > MAX_ALLOCATED_SHARE * freeBytes
                && mostFreeBytes - freeBytes > MAX_FILLED_SHARE * freeBytes) {
            return "took " + (allocatedBytes >> 20) + " MiB and was filling the heap";
        }
        boolean overdue = THREADS.getThreadCpuTime(thread.getId()) - startCpuNanos > limit.toNanos()
                || ticks * TICK_MILLIS > WAITING_FACTOR * limit.toMillis();
        return overdue ? "ran for over " + limit.toMillis() + " ms" : null;
    }

    /** Sees an abandoned thread to its end, as far as this JVM allows. */
    private void reap() {
        try {
            thread.join(TICK_MILLIS);
            for (int kills = 0; thread.isAlive() && kills < MAX_KILLS && thread.kill(); kills++) {
                thread.join(TICK_MILLIS);
            }
            thread.join();
            Checkpoint.disarm(thread);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
