package dev.mirrorwarp.lab.replay;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * Durations, to three significant digits, in a form that can travel between processes.
 *
 * @param counts how often each number of microseconds was seen
 */
public record Samples(Map<Long, Long> counts) {
    static Histogram newHistogram() {
        return new Histogram(3);
    }

    static Samples of(Histogram histogram) {
        Map<Long, Long> counts = new TreeMap<>();
        histogram
                .recordedValues()
                .forEach(step -> counts.put(step.getValueIteratedTo(), step.getCountAtValueIteratedTo()));
        return new Samples(counts);
    }

    /** All of them together. */
    public static Histogram merge(Stream<Samples> all) {
        Histogram merged = newHistogram();
        all.forEach(samples -> samples.counts.forEach(merged::recordValueWithCount));
        return merged;
    }
}
