package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.lab.replay.TimeSeries.Slice;
import dev.mirrorwarp.lab.report.Chart;
import dev.mirrorwarp.lab.report.Chart.Axis;
import dev.mirrorwarp.lab.report.Chart.Point;
import dev.mirrorwarp.lab.report.Chart.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A replay's charts over time, with a line for each mirror. Outages are shaded, and no line is drawn where one left nothing to measure. */
final class TimeCharts {
    private interface Plotter {
        /** Null for a slice that the line passes over. */
        @Nullable
        Point pointOf(int mirror, long slice);
    }

    private static final String TIME = "seconds into the match";

    private final List<String> names;
    private final MatchResult match;
    private final long widthMicros;
    private final List<NavigableMap<Long, Slice>> courses;
    private final long firstSlice;
    private final long lastSlice;

    /** {@code names} are of all mirrors, dead ones included. */
    TimeCharts(List<String> names, MatchResult match) {
        this.names = names;
        this.match = match;
        LongSummaryStatistics times = new LongSummaryStatistics();
        long width = 1;
        for (MirrorMetrics mirror : match.figures()) {
            TimeSeries course = mirror.course();
            course.slices().keySet().forEach(slice -> times.accept(slice * course.widthMicros()));
            width = Math.max(width, course.widthMicros());
        }
        if (times.getCount() == 0 || !match.outages().isEmpty()) {
            // A mirror that has crashed no longer has its figures from the start.
            times.accept(match.startMicros());
        }
        match.outages().forEach(outage -> times.accept(match.startMicros() + outage.toMicros()));
        while ((times.getMax() - times.getMin()) / width > TimeSeries.MAX_SLICES) {
            width *= 2;
        }
        widthMicros = width;
        courses = match.figures().stream()
                .map(mirror -> mirror.course().widenedTo(widthMicros))
                .toList();
        firstSlice = Math.floorDiv(times.getMin(), width);
        lastSlice = Math.floorDiv(times.getMax(), width);
    }

    double sliceSeconds() {
        return seconds(widthMicros);
    }

    static double seconds(long micros) {
        return (double) micros / 1e6;
    }

    /** A slice without arrivals has no delay. Its line passes over it, unless an outage is why none came. */
    Chart delay(String title, String note, ToDoubleFunction<Slice> micros, double deadlineMillis) {
        List<Series> series = lines((mirror, index) -> {
            Slice slice = sliceOf(mirror, index);
            if (slice.arrivals() > 0) {
                return new Point(x(index), micros.applyAsDouble(slice) / 1_000);
            }
            return isInOutage(index, outage -> true) ? Point.gap(x(index)) : null;
        });
        List<Point> deadline =
                List.of(new Point(x(firstSlice), deadlineMillis), new Point(x(lastSlice), deadlineMillis));
        series.add(new Series("deadline", Series.GREY, true, deadline));
        return new Chart(title, note, TIME, Axis.linear("ms"), series, bands());
    }

    Chart rate(String title, String note, ToLongFunction<Slice> count) {
        List<Series> series = lines((mirror, index) -> {
            long counted = count.applyAsLong(sliceOf(mirror, index));
            return counted == 0 && !wasMeasuring(match.mirrors().get(mirror), index)
                    ? Point.gap(x(index))
                    : new Point(x(index), (double) counted / sliceSeconds());
        });
        return new Chart(title, note, TIME, Axis.linear("per second"), series, bands());
    }

    /** A crash loses all that the mirror had measured. */
    private boolean wasMeasuring(String mirror, long index) {
        Predicate<Outage> isOwn = outage -> outage.mirror().equals(mirror);
        return !isInOutage(index, isOwn)
                && match.outages().stream()
                        .filter(isOwn)
                        .noneMatch(
                                outage -> outage.cause() == Outage.Cause.CRASHED && startOf(index) < outage.toMicros());
    }

    private boolean isInOutage(long index, Predicate<Outage> counts) {
        return match.outages().stream()
                .filter(counts)
                .anyMatch(outage -> outage.overlaps(startOf(index), startOf(index + 1)));
    }

    private List<Series> lines(Plotter plotter) {
        List<Series> lines = new ArrayList<>();
        for (int i = 0; i < match.mirrors().size(); i++) {
            int mirror = i;
            String name = match.mirrors().get(mirror);
            List<Point> points = LongStream.rangeClosed(firstSlice, lastSlice)
                    .mapToObj(index -> plotter.pointOf(mirror, index))
                    .filter(Objects::nonNull)
                    .toList();
            lines.add(new Series(name, names.indexOf(name), false, points));
        }
        return lines;
    }

    private List<Chart.Band> bands() {
        return match.outages().stream()
                .map(outage -> new Chart.Band(
                        outage.mirror() + " out",
                        names.indexOf(outage.mirror()),
                        seconds(outage.fromMicros()),
                        seconds(outage.toMicros())))
                .toList();
    }

    private Slice sliceOf(int mirror, long index) {
        return courses.get(mirror).getOrDefault(index, Slice.EMPTY);
    }

    private double x(long slice) {
        return seconds(Math.max(0, startOf(slice)));
    }

    /** In microseconds since the match began. */
    private long startOf(long slice) {
        return slice * widthMicros - match.startMicros();
    }
}
