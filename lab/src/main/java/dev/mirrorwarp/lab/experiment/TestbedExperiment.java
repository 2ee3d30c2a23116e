package dev.mirrorwarp.lab.experiment;

import static dev.mirrorwarp.lab.report.Numbers.plain;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.lab.experiment.Claim.Finding;
import dev.mirrorwarp.lab.experiment.Dataset.Setting;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.replay.MatchDriver;
import dev.mirrorwarp.lab.replay.MirrorMetrics;
import dev.mirrorwarp.lab.replay.Samples;
import dev.mirrorwarp.lab.report.Chart;
import dev.mirrorwarp.lab.report.Chart.Axis;
import dev.mirrorwarp.lab.report.Page;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rollback schemes on mirrors in two continents (Ferretti, Roccetti and La Penna). The paper's OOS drops an obsolete event
 * as soon as it knows of one, which is what {@code fresh} does; Time Warp knows of none.
 */
public final class TestbedExperiment extends Experiment {
    private static final String LATE = "late_percent";
    private static final String ROLLBACKS = "rollback_ratio";
    private static final String RERUNS = "reruns_per_event";
    private static final String SKIPPED = "skipped_percent";
    private static final double INTENSE_MILLIS = 30;
    private static final double MODERATE_MILLIS = 45;
    private static final List<Double> PAPERS_RANGE = List.of(0.5, 0.6, 0.7, 0.8, 0.9);

    private final List<Scheme> schemes;
    private final List<Traffic> loads;
    private final List<Double> nonCorrelations;
    private final int clients;
    private final Geography geography;
    private final Duration deadline;
    private final Dataset dataset;

    /** The loads differ in their mean departure time alone. {@code clients} play at each mirror. */
    public TestbedExperiment(
            List<Scheme> schemes,
            List<Traffic> loads,
            List<Double> nonCorrelations,
            int clients,
            Geography geography,
            Duration deadline) {
        this.schemes = schemes;
        this.loads = loads;
        this.nonCorrelations = nonCorrelations;
        this.clients = clients;
        this.geography = geography;
        this.deadline = deadline;
        dataset = new Dataset(
                "testbed.csv",
                List.of("scheme", "departure_ms", "non_correlation", "mirror"),
                geography.conditions().costMicros());
    }

    @Override
    List<Trial> trials() {
        List<Trial> trials = new ArrayList<>();
        for (Scheme scheme : schemes) {
            for (Traffic load : loads) {
                nonCorrelations.forEach(share -> trials.add((driver, seed) -> play(scheme, load, share, driver, seed)));
            }
        }
        return trials;
    }

    private Results play(Scheme scheme, Traffic load, double nonCorrelation, MatchDriver driver, long seed) {
        Trace trace = load.movesAndHits(clients * geography.regions().size(), nonCorrelation, seed);
        List<MirrorMetrics> mirrors =
                driver.play(trace, geography.mesh(new Settings(scheme, new Shedding.Fresh(), deadline), 0, seed));
        Results results = new Results();
        for (int i = 0; i < mirrors.size(); i++) {
            MirrorMetrics mirror = mirrors.get(i);
            Setting row = dataset.row(
                    scheme.label(),
                    load.departure().meanMillis(),
                    nonCorrelation,
                    geography.regions().get(i));
            results.add(row, LATE, 100 * perEvent(mirror, Counter.LATE, trace))
                    .add(row, ROLLBACKS, perEvent(mirror, Counter.ROLLBACKS, trace))
                    .add(row, RERUNS, perEvent(mirror, Counter.RERUNS, trace))
                    .add(row, SKIPPED, 100 * perEvent(mirror, Counter.SKIPPED, trace))
                    .add(
                            row,
                            "mean_delay_ms",
                            Samples.merge(Stream.of(mirror.delay())).getMean() / 1_000)
                    .add(row, "refusals", refusals(List.of(mirror)));
        }
        return results;
    }

    @Override
    List<Claim> published(Results results) {
        List<Claim> claims = new ArrayList<>();
        for (double departure : List.of(INTENSE_MILLIS, MODERATE_MILLIS)) {
            Function<Integer, String> figure =
                    first -> "testbed, Fig. " + (departure == INTENSE_MILLIS ? first : first + 1);
            String at = "At " + plain(departure) + " ms, ";
            claims.add(Claim.check(
                    figure.apply(2),
                    at + "OOS has fewer late events than Time Warp",
                    () -> Finding.below(
                            overall(results, Scheme.OOS, departure, LATE),
                            overall(results, Scheme.TIME_WARP, departure, LATE),
                            "%")));
            claims.add(Claim.check(
                    figure.apply(4),
                    at + "OOS has a lower rollback ratio than Time Warp",
                    () -> Finding.below(
                            overall(results, Scheme.OOS, departure, ROLLBACKS),
                            overall(results, Scheme.TIME_WARP, departure, ROLLBACKS),
                            "")));
            claims.add(Claim.check(
                    figure.apply(6),
                    at + "the farthest mirror drops the most",
                    () -> farthestDropsMost(results, departure)));
            claims.add(Claim.check(
                    figure.apply(6),
                    at + "drops first rise with non-correlation, then fall",
                    () -> riseThenFall(results, departure)));
        }
        claims.add(Claim.check(
                "testbed, Fig. 3",
                "At 45 ms and above 70% non-correlation, OOS has almost no late events",
                () -> Finding.negligible(Estimate.average(Stream.of(0.8, 0.9)
                        .map(share -> mesh(results, Scheme.OOS, MODERATE_MILLIS, share, LATE))
                        .toList()))));
        claims.add(Claim.check(
                "testbed, Figs. 2, 3",
                "OOS has fewer late events at 45 ms than at 30 ms",
                () -> Finding.below(
                        overall(results, Scheme.OOS, MODERATE_MILLIS, LATE),
                        overall(results, Scheme.OOS, INTENSE_MILLIS, LATE),
                        "%")));
        claims.add(Claim.check(
                "testbed, Figs. 4, 5",
                "OOS's rollback ratio levels off towards 90% non-correlation",
                () -> levelsOff(results)));
        return claims;
    }

    @Override
    List<Claim> ours(Results results) {
        return Stream.of(INTENSE_MILLIS, MODERATE_MILLIS)
                .map(departure -> Claim.check(
                        "testbed",
                        "At " + plain(departure) + " ms, versioned re-runs fewer events than oos",
                        () -> Finding.below(
                                overall(results, Scheme.VERSIONED, departure, RERUNS),
                                overall(results, Scheme.OOS, departure, RERUNS),
                                "")))
                .toList();
    }

    private Finding farthestDropsMost(Results results, double departure) {
        Function<String, Estimate> drops = region -> Estimate.average(PAPERS_RANGE.stream()
                .map(share -> results.get(dataset.row(Scheme.OOS.label(), departure, share, region), SKIPPED))
                .toList());
        Estimate farthest = drops.apply(geography.farthest());
        Estimate next = geography.regions().stream()
                .filter(region -> !region.equals(geography.farthest()))
                .map(drops)
                .max(Comparator.comparingDouble(Estimate::mean))
                .orElseThrow();
        return Finding.confident(
                "higher than the next", Finding.against(farthest, next, "%"), next.isBelow(farthest), next);
    }

    private Finding riseThenFall(Results results, double departure) {
        List<Estimate> drops = PAPERS_RANGE.stream()
                .map(share -> mesh(results, Scheme.OOS, departure, share, SKIPPED))
                .toList();
        Estimate peak = Collections.max(drops, Comparator.comparingDouble(Estimate::mean));
        return Finding.confident(
                "a peak above both ends",
                Finding.list(drops) + "%",
                drops.get(0).isBelow(peak) && drops.get(drops.size() - 1).isBelow(peak),
                peak);
    }

    private Finding levelsOff(Results results) {
        Function<Double, Estimate> ratio = share -> Estimate.average(Stream.of(INTENSE_MILLIS, MODERATE_MILLIS)
                .map(departure -> mesh(results, Scheme.OOS, departure, share, ROLLBACKS))
                .toList());
        Estimate firstFall = ratio.apply(0.5).minus(ratio.apply(0.6));
        Estimate lastFall = ratio.apply(0.8).minus(ratio.apply(0.9));
        return Finding.confident(
                "the last step falls less than the first",
                Finding.list(PAPERS_RANGE.stream().map(ratio).toList()),
                lastFall.isBelow(firstFall),
                lastFall);
    }

    @Override
    Page.Section section(Results results) {
        List<Chart> charts = new ArrayList<>();
        loads.forEach(load -> charts.add(
                byScheme(results, "Late events", note(load, 2), load, Axis.linear("% past the deadline"), LATE)));
        loads.forEach(load -> charts.add(byScheme(
                results, "Rollback ratio", note(load, 4), load, Axis.linear("rollbacks per event"), ROLLBACKS)));
        if (schemes.contains(Scheme.OOS)) {
            loads.forEach(load -> charts.add(drops(results, load)));
        }
        loads.forEach(load -> charts.add(byScheme(
                results,
                "Re-runs",
                "A busy mirror takes in many late events before it rolls back, which caps these.",
                load,
                Axis.logarithmic("re-runs per event", 0.01),
                RERUNS)));
        return new Page.Section(
                "testbed: rollback between continents",
                List.of(
                        "After Ferretti, Roccetti and La Penna, “Fast Synchronization of Mirrored Game Servers: Outcomes from a Testbed Evaluation”.",
                        geography.describe() + " Each mirror has " + clients + " clients, which each send "
                                + loads.get(0).describe() + ", "
                                + loads.stream()
                                        .map(load -> load.departure().label())
                                        .collect(Collectors.joining(" or "))
                                + " ms apart. A non-correlated event is a move; any other is a hit on a random player. The deadline is "
                                + deadline.toMillis() + " ms. A line is the mean over mirrors, unless it names one."),
                charts,
                List.of());
    }

    private Chart byScheme(Results results, String title, String note, Traffic load, Axis axis, String measure) {
        return chart(
                title,
                note,
                load,
                axis,
                schemes.stream()
                        .map(scheme -> overShares(
                                scheme.label(),
                                colour(scheme),
                                nonCorrelations,
                                share -> mesh(results, scheme, load.departure().meanMillis(), share, measure)))
                        .toList());
    }

    private Chart drops(Results results, Traffic load) {
        List<String> regions = geography.regions();
        return chart(
                "Drops under oos",
                note(load, 6),
                load,
                Axis.linear("% skipped"),
                regions.stream()
                        .map(region -> overShares(
                                region,
                                3 + regions.indexOf(region),
                                nonCorrelations,
                                share -> results.get(
                                        dataset.row(
                                                Scheme.OOS.label(),
                                                load.departure().meanMillis(),
                                                share,
                                                region),
                                        SKIPPED)))
                        .toList());
    }

    private static Chart chart(String title, String note, Traffic load, Axis axis, List<Chart.Series> series) {
        return new Chart(
                title + ", departures every " + plain(load.departure().meanMillis()) + " ms",
                note,
                "non-correlation, %",
                axis,
                series);
    }

    /** The paper has each figure twice: for the intense load, and then for the moderate. */
    private static String note(Traffic load, int figure) {
        double departure = load.departure().meanMillis();
        return (departure == INTENSE_MILLIS || departure == MODERATE_MILLIS ? "The" : "As the") + " paper's Figure "
                + (departure == MODERATE_MILLIS ? figure + 1 : figure) + ".";
    }

    /** The mean over mirrors and the paper's non-correlations. */
    private Estimate overall(Results results, Scheme scheme, double departure, String measure) {
        return Estimate.average(PAPERS_RANGE.stream()
                .map(share -> mesh(results, scheme, departure, share, measure))
                .toList());
    }

    /** The mean over mirrors. */
    private Estimate mesh(Results results, Scheme scheme, double departure, double nonCorrelation, String measure) {
        return Estimate.average(geography.regions().stream()
                .map(region -> results.get(dataset.row(scheme.label(), departure, nonCorrelation, region), measure))
                .toList());
    }
}
