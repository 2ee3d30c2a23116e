package dev.mirrorwarp.sim;

import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BooleanSupplier;

/** True time, which jumps from one task to the next. Tasks of one instant run in the order in which they were set. */
public final class VirtualTime {
    private record Task(long micros, long order, Runnable action) implements Comparable<Task> {
        @Override
        public int compareTo(Task other) {
            return micros != other.micros ? Long.compare(micros, other.micros) : Long.compare(order, other.order);
        }
    }

    private final Queue<Task> tasks = new PriorityQueue<>();
    private long micros;
    private long order;

    public long micros() {
        return micros;
    }

    public void after(long delayMicros, Runnable action) {
        if (delayMicros < 0) {
            throw new IllegalArgumentException("a task cannot be set in the past");
        }
        tasks.add(new Task(micros + delayMicros, order++, action));
    }

    /** Runs tasks until the condition holds or the time is up, and returns whether it holds. */
    public boolean runUntil(BooleanSupplier condition, long limitMicros) {
        long end = micros + limitMicros;
        while (!condition.getAsBoolean()) {
            Task next = tasks.peek();
            if (next == null || next.micros > end) {
                micros = end;
                return false;
            }
            micros = tasks.remove().micros;
            next.action.run();
        }
        return true;
    }
}
