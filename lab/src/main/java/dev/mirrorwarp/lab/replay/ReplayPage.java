package dev.mirrorwarp.lab.replay;

import static dev.mirrorwarp.lab.report.Numbers.brief;
import static dev.mirrorwarp.lab.report.Numbers.plain;

import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.lab.replay.TimeSeries.Slice;
import dev.mirrorwarp.lab.report.Chart;
import dev.mirrorwarp.lab.report.Chart.Axis;
import dev.mirrorwarp.lab.report.Chart.Point;
import dev.mirrorwarp.lab.report.Chart.Series;
import dev.mirrorwarp.lab.report.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** A replay's report. */
final class ReplayPage {
    private static final String TIME = "seconds from the first event";

    private final Settings settings;
    private final Summary summary;
    private final List<MirrorMetrics> mirrors;
    private final long widthMicros;
    private final List<NavigableMap<Long, Slice>> courses;
    private final long firstSlice;
    private final long lastSlice;

    ReplayPage(Settings settings, Summary summary, List<MirrorMetrics> mirrors) {
        this.settings = settings;
        this.summary = summary;
        this.mirrors = mirrors;
        widthMicros = mirrors.stream()
                .mapToLong(each -> each.course().widthMicros())
                .max()
                .orElseThrow();
        courses = mirrors.stream()
                .map(each -> each.course().widenedTo(widthMicros))
                .toList();
        List<Long> used = courses.stream()
                .flatMap(course -> course.keySet().stream())
                .sorted()
                .toList();
        firstSlice = used.isEmpty() ? 0 : used.get(0);
        lastSlice = used.isEmpty() ? 0 : used.get(used.size() - 1);
    }

    Page page(Replay.Caption caption) {
        return new Page(
                "Replay of " + caption.trace(),
                String.format(
                        Locale.ROOT,
                        "One history of %,d events on %s (hash %s). Scheme %s, shedding %s. %s",
                        summary.events(),
                        String.join(", ", summary.mirrors()),
                        summary.hash(),
                        settings.scheme().label(),
                        settings.shedding().label(),
                        caption.conditions()),
                List.of(
                        new Page.Tile(brief(summary.delayMs().p50()) + " ms", "median delay to another mirror"),
                        new Page.Tile(
                                brief(summary.latePercent()) + "%",
                                "past the " + plain(deadlineMillis()) + " ms deadline"),
                        new Page.Tile(brief(summary.finalMs().p50()) + " ms", "median time to final"),
                        new Page.Tile(brief(summary.rerunsPerEvent()), "re-runs per event"),
                        new Page.Tile(brief(summary.skippedPercent()) + "%", "skipped as superseded")),
                List.of(delay(), work(), byMirror()));
    }

    private Page.Section delay() {
        String each = "In slices of " + plain(widthMicros / 1e6) + " s.";
        return new Page.Section(
                "Delay",
                List.of("Delay is the time from an event's stamp until another mirror first runs it. Each line is one"
                        + " receiving mirror. Drag across a chart to zoom, and double-click to return."),
                List.of(
                        delayOverTime(
                                "Mean delay",
                                each,
                                slice -> (double) slice.delaySumMicros() / (double) slice.arrivals()),
                        delayOverTime("Worst delay", each, slice -> (double) slice.delayMaxMicros()),
                        tail(
                                "Distribution of delay",
                                "The share of events that took at least this long to run.",
                                MirrorMetrics::delay),
                        tail(
                                "Distribution of time to final",
                                "The share of events that took at least this long to be final.",
                                MirrorMetrics::finality)),
                List.of());
    }

    private Page.Section work() {
        return new Page.Section(
                "Rollbacks and skips",
                List.of("These change how much a mirror works and what it shows meanwhile, never the final history."),
                List.of(
                        rate("Rollbacks", "Late arrivals that made some event run again.", Slice::rollbacks),
                        rate("Re-runs", "Rule runs beyond an event's first.", Slice::reruns),
                        rate(
                                "Skips",
                                "Superseded events that never ran, counted as their cut settles.",
                                Slice::skipped),
                        rate(
                                "Shed events",
                                "Valid events that ila-rio put off. Each ran before its cut settled.",
                                Slice::shed)),
                List.of());
    }

    private Page.Section byMirror() {
        List<List<String>> rows = new ArrayList<>();
        for (int i = 0; i < mirrors.size(); i++) {
            Summary one = Summary.of(
                    summary.events(),
                    new MatchResult(
                            summary.mirrors().subList(i, i + 1), mirrors.subList(i, i + 1), 0, summary.recovery()));
            List<String> row = new ArrayList<>(one.mirrors());
            Stream.of(
                            one.delayMs().p50(),
                            one.delayMs().p99(),
                            one.finalMs().p99(),
                            one.latePercent(),
                            one.rollbacksPerEvent(),
                            one.rerunsPerEvent(),
                            one.skippedPercent(),
                            one.shedPercent(),
                            one.shedAbsentMs().max(),
                            one.bytesPerEvent(),
                            (double) one.nacks())
                    .forEach(value -> row.add(brief(value)));
            rows.add(row);
        }
        List<String> header = List.of(
                "Mirror",
                "Delay p50, ms",
                "Delay p99, ms",
                "Final p99, ms",
                "Late, %",
                "Rollbacks per event",
                "Re-runs per event",
                "Skipped, %",
                "Shed, %",
                "Longest absence, ms",
                "Bytes sent per event",
                "NACKs");
        return new Page.Section("By mirror", List.of(), List.of(), List.of(new Page.Grid("", header, 1, rows)));
    }

    private Chart delayOverTime(String title, String note, ToDoubleFunction<Slice> micros) {
        List<Series> series = eachMirror(mirror -> courses.get(mirror).entrySet().stream()
                .filter(slice -> slice.getValue().arrivals() > 0)
                .map(slice -> new Point(seconds(slice.getKey()), micros.applyAsDouble(slice.getValue()) / 1_000))
                .toList());
        List<Point> deadline = List.of(new Point(0, deadlineMillis()), new Point(seconds(lastSlice), deadlineMillis()));
        series.add(new Series("deadline", Series.GREY, true, deadline));
        return new Chart(title, note, TIME, Axis.linear("ms"), series);
    }

    private Chart rate(String title, String note, ToLongFunction<Slice> count) {
        return new Chart(
                title,
                note,
                TIME,
                Axis.linear("per second"),
                eachMirror(mirror -> LongStream.rangeClosed(firstSlice, lastSlice)
                        .mapToObj(index -> new Point(
                                seconds(index),
                                1e6
                                        * (double) count.applyAsLong(
                                                courses.get(mirror).getOrDefault(index, Slice.EMPTY))
                                        / (double) widthMicros))
                        .toList()));
    }

    private Chart tail(String title, String note, Function<MirrorMetrics, Samples> samples) {
        return new Chart(
                title,
                note,
                "ms",
                Axis.logarithmic("% of events", 0.01),
                eachMirror(mirror -> tail(samples.apply(mirrors.get(mirror)))));
    }

    private static List<Point> tail(Samples samples) {
        Histogram micros = Samples.merge(Stream.of(samples));
        List<Point> points = new ArrayList<>();
        double remaining = 100;
        for (HistogramIterationValue step : micros.recordedValues()) {
            double millis = (double) step.getValueIteratedTo() / 1_000;
            points.add(new Point(millis, remaining));
            remaining = 100 - step.getPercentile();
            // A step down, so that a gap between two links' delays shows as a plateau.
            points.add(new Point(millis + 0.0005, remaining));
        }
        return points;
    }

    private List<Series> eachMirror(IntFunction<List<Point>> points) {
        return IntStream.range(0, mirrors.size())
                .mapToObj(i -> new Series(summary.mirrors().get(i), i, false, points.apply(i)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private double seconds(long slice) {
        return (double) ((slice - firstSlice) * widthMicros) / 1e6;
    }

    private double deadlineMillis() {
        return (double) settings.deadlineMicros() / 1_000;
    }
}
