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
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** A replay's report. */
final class ReplayPage {
    private final Settings settings;
    private final List<String> names;
    private final Summary summary;
    private final MatchResult match;
    private final TimeCharts overTime;

    ReplayPage(MeshSpec mesh, Summary summary, MatchResult match) {
        settings = mesh.settings();
        names = mesh.names();
        this.summary = summary;
        this.match = match;
        overTime = new TimeCharts(names, match);
    }

    Page page(Replay.Caption caption) {
        return new Page(
                "Replay of " + caption.trace(),
                verdict(),
                String.format(
                        Locale.ROOT,
                        "Scheme %s, shedding %s. %s",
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
                match.outages().isEmpty()
                        ? List.of(delay(), work(), byMirror())
                        : List.of(outages(), delay(), work(), byMirror()));
    }

    /** A replay whose mirrors disagree fails, and has no report. */
    private Page.Verdict verdict() {
        int alive = summary.mirrors().size();
        List<String> sentences = new ArrayList<>();
        sentences.add(String.format(
                Locale.ROOT,
                alive > 1
                        ? "%s made one history of %,d events, and ended in the same state (hash %s)."
                        : "%s made a history of %,d events (hash %s).",
                String.join(", ", summary.mirrors()),
                summary.events(),
                summary.hash()));
        int outages = match.outages().size();
        sentences.add(
                outages == 0
                        ? "No mirror was ever out of service."
                        : "There " + (outages == 1 ? "was 1 outage" : "were " + outages + " outages")
                                + ", and at worst nothing became final for "
                                + duration(summary.recovery().finalityGapMs()) + ".");
        if (summary.refusals() > 0) {
            sentences.add(String.format(
                    Locale.ROOT,
                    "The mesh did not keep up: it refused a command for load %,d times, and those waits are in no delay below.",
                    summary.refusals()));
        }
        String headline = alive == 1
                ? "One mirror played, so there is nothing to compare"
                : summary.events() == 0
                        ? "No event was played, so there is nothing to compare"
                        : alive == names.size()
                                ? "All " + alive + " mirrors agree"
                                : "The " + alive + " mirrors that are left, of " + names.size() + ", agree";
        return new Page.Verdict(headline, String.join(" ", sentences), alive > 1 && summary.events() > 0);
    }

    private Page.Section outages() {
        RecoveryStats recovery = summary.recovery();
        List<List<String>> figures = List.of(
                List.of("Longest wait for a final cut", duration(recovery.finalityGapMs())),
                List.of(
                        "Longest failover of a player",
                        recovery.moves() == 0 ? "none" : duration(recovery.failoverMs())),
                List.of("Longest pause for a player who did not move", duration(recovery.othersPauseMs())),
                List.of("Moves of a player to another mirror", plain(recovery.moves())),
                List.of("Evictions of a running mirror", plain(recovery.evictions())));
        List<List<String>> rows = match.outages().stream()
                .map(outage -> List.of(
                        outage.mirror(),
                        outage.cause().label,
                        tenths(TimeCharts.seconds(outage.fromMicros())),
                        outage.ended() ? tenths(TimeCharts.seconds(outage.toMicros())) : "never"))
                .toList();
        return new Page.Section(
                "Outages and recovery",
                List.of(
                        "An outage lasts until its mirror serves players again. The charts below shade each one. A crash loses"
                                + " what a mirror has measured, so its lines and figures begin at its last restart.",
                        "Delays count from when a mirror takes a command. A player's wait for another mirror is in the failover here, and in no delay."),
                List.of(),
                List.of(
                        new Page.Grid("", List.of("Mirror", "Was", "From, s", "Back at, s"), 2, rows),
                        new Page.Grid("", List.of("Recovery", ""), 1, figures)));
    }

    private Page.Section delay() {
        String each = "In slices of " + plain(overTime.sliceSeconds()) + " s.";
        return new Page.Section(
                "Delay",
                List.of("Delay is the time from an event's stamp until another mirror first runs it. Each line is one"
                        + " receiving mirror. Drag across a chart to zoom, and double-click to return."),
                List.of(
                        overTime.delay(
                                "Mean delay",
                                each,
                                slice -> (double) slice.delaySumMicros() / (double) slice.arrivals(),
                                deadlineMillis()),
                        overTime.delay("Worst delay", each, slice -> (double) slice.delayMaxMicros(), deadlineMillis()),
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
                        overTime.rate("Rollbacks", "Late arrivals that made some event run again.", Slice::rollbacks),
                        overTime.rate("Re-runs", "Rule runs beyond an event's first.", Slice::reruns),
                        overTime.rate(
                                "Skips",
                                "Superseded events that never ran, counted as their cut settles.",
                                Slice::skipped),
                        overTime.rate(
                                "Shed events",
                                "Valid events that ila-rio put off. Each ran before its cut settled.",
                                Slice::shed)),
                List.of());
    }

    private Page.Section byMirror() {
        List<List<String>> rows = new ArrayList<>();
        for (int i = 0; i < match.mirrors().size(); i++) {
            Summary one = Summary.of(summary.events(), match.of(i));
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

    private Chart tail(String title, String note, Function<MirrorMetrics, Samples> samples) {
        List<Series> series = IntStream.range(0, match.mirrors().size())
                .mapToObj(i -> new Series(
                        match.mirrors().get(i),
                        names.indexOf(match.mirrors().get(i)),
                        false,
                        tail(samples.apply(match.figures().get(i)))))
                .toList();
        return new Chart(title, note, "ms", Axis.logarithmic("% of events", 0.01), series);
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

    private static String duration(double millis) {
        return millis < 1_000 ? plain((double) Math.round(millis)) + " ms" : tenths(millis / 1_000) + " s";
    }

    private static String tenths(double value) {
        return String.format(Locale.ROOT, "%,.1f", value);
    }

    private double deadlineMillis() {
        return (double) settings.deadlineMicros() / 1_000;
    }
}
