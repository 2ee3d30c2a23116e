package dev.mirrorwarp.workers;

import com.sun.management.ThreadMXBean;
import dev.mirrorwarp.core.room.RoomTurn;
import dev.mirrorwarp.core.rules.RuleGuard;
import dev.mirrorwarp.core.rules.Runaway;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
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

    /** Asking how full the heap is takes time, and a call that has taken less than this is not worth it. */
    private static final long MIN_ALLOCATED_BYTES = 1 << 20;

    /** How many times over a call may have its limit while a class initializes, as when that loads a map. */
    private static final int MAX_EXTENSIONS = 30;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final RoomThread thread;
    private final Duration limit;
    private final LongSupplier freeHeapBytes;

    private @Nullable RuleGuard guard;
    private long call;
    private int ticks;
    private int extensions;
    private long startCpuNanos;
    private long startBytes;
    private long allocatedBytes;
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
            allocatedBytes = 0;
            return false;
        }
        if (current != guard || currentCall != call) {
            guard = current;
            call = currentCall;
            extensions = 0;
            allocatedBytes = 0;
            startTiming();
            startBytes = THREADS.getThreadAllocatedBytes(thread.getId());
            mostFreeBytes = freeHeapBytes.getAsLong();
            return false;
        }

        String problem = problem();
        Runaway runaway = problem == null ? null : current.abandon(call, problem, thread.getStackTrace());
        if (runaway != null) {
            try {
                thread.abandon();
            } finally {
                turn.abandon(runaway);
            }
            Thread reaper = new Thread(this::reap, thread.getName() + "-reaper");
            reaper.setDaemon(true);
            reaper.start();
        }
        return runaway != null;
    }

    /** Whether the call under way has taken enough that many like it could fill the heap before they are stopped. */
    boolean isTakingMuchHeap() {
        return allocatedBytes > mostFreeBytes / 64;
    }

    private void startTiming() {
        ticks = 0;
        startCpuNanos = THREADS.getThreadCpuTime(thread.getId());
    }

    private @Nullable String problem() {
        allocatedBytes = THREADS.getThreadAllocatedBytes(thread.getId()) - startBytes;
        if (allocatedBytes >= MIN_ALLOCATED_BYTES && isFillingHeap()) {
            return "took " + (allocatedBytes >> 20) + " MiB and was filling the heap";
        }
        ThreadInfo info = THREADS.getThreadInfo(thread.getId());
        // At a debugger's breakpoint.
        ticks += info != null && info.isSuspended() ? 0 : 1;
        boolean overdue = THREADS.getThreadCpuTime(thread.getId()) - startCpuNanos > limit.toNanos()
                || ticks * TICK_MILLIS > WAITING_FACTOR * limit.toMillis();
        if (overdue && extensions++ < MAX_EXTENSIONS && isAnyClassInitializing()) {
            startTiming();
            return null;
        }
        return overdue ? "ran for over " + limit.toMillis() + " ms" : null;
    }

    private boolean isFillingHeap() {
        long freeBytes = freeHeapBytes.getAsLong();
        mostFreeBytes = Math.max(mostFreeBytes, freeBytes);
        return allocatedBytes > MAX_ALLOCATED_SHARE * freeBytes
                && mostFreeBytes - freeBytes > MAX_FILLED_SHARE * freeBytes;
    }

    /**
     * A class whose static initializer is broken off is useless to every room until the JVM restarts. Other rooms' threads that
     * need the class wait for it, and their own stacks do not show why.
     */
    private static boolean isAnyClassInitializing() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(stack -> stack.getKey() instanceof RoomThread other && !other.isAbandoned())
                .flatMap(stack -> Stream.of(stack.getValue()))
                .anyMatch(frame -> frame.getMethodName().equals("<clinit>"));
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
