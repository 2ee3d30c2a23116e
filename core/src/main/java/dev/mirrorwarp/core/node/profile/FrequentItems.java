package dev.mirrorwarp.core.node.profile;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The most frequent items of the current period and the one before, in bounded memory.
 *
 * <p>This is Misra and Gries's algorithm: an item that finds all counters taken lowers each by one. So a count is never too
 * high, and is too low by at most the number of additions over the capacity. An addition takes constant time on average.
 */
final class FrequentItems<T> {
    private final int capacity;
    private Map<T, long[]> current = new LinkedHashMap<>();
    private Map<T, long[]> previous = Map.of();

    FrequentItems(int capacity) {
        this.capacity = capacity;
    }

    void add(T item) {
        long[] count = current.get(item);
        if (count != null) {
            count[0]++;
        } else if (current.size() < capacity) {
            current.put(item, new long[] {1});
        } else {
            current.values().removeIf(other -> --other[0] == 0);
        }
    }

    void startPeriod() {
        previous = current;
        current = new LinkedHashMap<>();
    }

    /** The most frequent first. */
    List<Profiler.Count<T>> top(int limit) {
        Map<T, Long> sums = new LinkedHashMap<>();
        previous.forEach((item, count) -> sums.merge(item, count[0], Long::sum));
        current.forEach((item, count) -> sums.merge(item, count[0], Long::sum));
        return sums.entrySet().stream()
                .sorted(Map.Entry.<T, Long>comparingByValue().reversed())
                .limit(limit)
                .map(sum -> new Profiler.Count<>(sum.getKey(), sum.getValue()))
                .toList();
    }
}
