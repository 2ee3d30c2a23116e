package dev.mirrorwarp.core.link;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Stamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Sequence numbers to ask for, as ranges, each with its own timer. When any is due, all are named: the sender ignores
 * those that it has just repaired, and a lost request is made good by the next.
 */
final class GapTracker {
    private static final class Gap {
        final long last;

        /** No missing event in it is stamped earlier. */
        final long floorMicros;

        /** Until then it may be a packet that was overtaken. */
        final long ripeMicros;

        long dueMicros;

        Gap(long last, long floorMicros, long ripeMicros, long dueMicros) {
            this.last = last;
            this.floorMicros = floorMicros;
            this.ripeMicros = ripeMicros;
            this.dueMicros = dueMicros;
        }
    }

    private final NavigableMap<Long, Gap> byFirst = new TreeMap<>();

    /** No gap is due before this. Closing a gap leaves it early, which costs a wake-up and no request. */
    private long deadlineMicros = Long.MAX_VALUE;

    void open(Range range, long floorMicros, long dueMicros) {
        byFirst.put(range.first(), new Gap(range.last(), floorMicros, dueMicros, dueMicros));
        deadlineMicros = Math.min(deadlineMicros, dueMicros);
    }

    boolean contains(long sequence) {
        Map.Entry<Long, Gap> below = byFirst.isEmpty() ? null : byFirst.floorEntry(sequence);
        return below != null && sequence <= below.getValue().last;
    }

    /** Takes an event out of its gap, and returns whether it was in one. */
    boolean close(Stamp stamp) {
        long sequence = stamp.sequence();
        if (!contains(sequence)) {
            return false;
        }
        long first = requireNonNull(byFirst.floorKey(sequence));
        Gap gap = requireNonNull(byFirst.remove(first));
        if (first < sequence) {
            byFirst.put(first, new Gap(sequence - 1, gap.floorMicros, gap.ripeMicros, gap.dueMicros));
        }
        if (sequence < gap.last) {
            byFirst.put(sequence + 1, new Gap(gap.last, stamp.micros(), gap.ripeMicros, gap.dueMicros));
        }
        return true;
    }

    /** The ranges to ask for now, if any is due. */
    List<Range> request(long micros, long retryMicros) {
        if (micros < deadlineMicros) {
            return List.of();
        }
        List<Range> ranges = new ArrayList<>();
        boolean anyDue = false;
        deadlineMicros = Long.MAX_VALUE;
        for (Map.Entry<Long, Gap> entry : byFirst.entrySet()) {
            Gap gap = entry.getValue();
            if (gap.ripeMicros <= micros) {
                ranges.add(new Range(entry.getKey(), gap.last));
            }
            if (gap.dueMicros <= micros) {
                anyDue = true;
                gap.dueMicros = micros + retryMicros;
            }
            deadlineMicros = Math.min(deadlineMicros, gap.dueMicros);
        }
        return anyDue ? ranges : List.of();
    }

    /** What is known of the stream before its first gap, or {@code otherwise} if it has none. */
    Promise beforeFirst(Promise otherwise) {
        Map.Entry<Long, Gap> first = byFirst.firstEntry();
        return first == null ? otherwise : new Promise(first.getValue().floorMicros, first.getKey() - 1);
    }

    long deadlineMicros() {
        return byFirst.isEmpty() ? Long.MAX_VALUE : deadlineMicros;
    }
}
