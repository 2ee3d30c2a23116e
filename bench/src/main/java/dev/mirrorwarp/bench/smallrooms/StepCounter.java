package dev.mirrorwarp.bench.smallrooms;

import dev.mirrorwarp.api.World;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** Counts each room's steps once, however often and on however many of this JVM's mirrors they run. */
final class StepCounter {
    private final Map<String, AtomicLong> newestNanosByRoom = new ConcurrentHashMap<>();
    private final LongAdder steps = new LongAdder();
    private final LongAdder inputs = new LongAdder();

    void count(World world, int inputsRead) {
        long nanos = world.time().toNanos();
        AtomicLong newest = newestNanosByRoom.computeIfAbsent(world.room(), room -> new AtomicLong());
        if (newest.getAndAccumulate(nanos, Math::max) < nanos) {
            steps.increment();
            inputs.add(inputsRead);
        }
    }

    Work total() {
        return new Work(steps.sum(), inputs.sum());
    }
}
