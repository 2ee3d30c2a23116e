package dev.mirrorwarp.bench.harness;

import java.util.List;
import java.util.Locale;

/** One figure's median and range over all of a trial's rounds. */
public record Spread(double median, double min, double max) {
    static Spread of(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        int count = sorted.size();
        return new Spread(
                (sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2, sorted.get(0), sorted.get(count - 1));
    }

    /** The ratio of the medians. Its range is the smallest and largest ratio that any two rounds give. */
    public Spread over(Spread other) {
        return new Spread(median / other.median, min / other.max, max / other.min);
    }

    @Override
    public String toString() {
        return format(median) + " (" + format(min) + " to " + format(max) + ")";
    }

    private static String format(double value) {
        return String.format(Locale.ROOT, value >= 1_000 ? "%,.0f" : value >= 10 ? "%.1f" : "%.3f", value);
    }
}
