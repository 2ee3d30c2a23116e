package dev.mirrorwarp.lab.experiment;

import static dev.mirrorwarp.lab.report.Numbers.percent;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.lab.experiment.Claim.Finding;
import dev.mirrorwarp.lab.experiment.Dataset.Setting;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.replay.MatchDriver;
import dev.mirrorwarp.lab.replay.MeshSpec;
import dev.mirrorwarp.lab.replay.MirrorMetrics;
import dev.mirrorwarp.lab.report.Chart;
import dev.mirrorwarp.lab.report.Chart.Axis;
import dev.mirrorwarp.lab.report.Chart.Point;
import dev.mirrorwarp.lab.report.Chart.Series;
import dev.mirrorwarp.lab.report.Page;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One story on several servers (Ferretti and Roccetti, 2004). The first part varies correlation and drops nothing. The
 * second holds up some datagrams past the deadline, under the paper's policy, {@code on-off}.
 */
public final class DramaExperiment extends Experiment {
    /** The paper's Table 1: the violation rates, and the percentages delivered at each. */
    public static final List<Double> VIOLATIONS = List.of(0.0, 0.01, 0.05, 0.1, 0.15);

    private static final List<Double> DELIVERED_PERCENT = List.of(100.0, 99.7, 97.7, 94.5, 91.3);
    private static final String ROLLBACKS = "rollback_ratio";
    private static final String RERUNS = "reruns_per_event";
    private static final String DELIVERED = "delivered_percent";

    private final List<Scheme> schemes;
    private final List<Double> correlations;
    private final List<Double> obsolescences;
    private final List<Double> violations;
    private final Traffic traffic;
    private final Geography geography;
    private final Duration deadline;
    private final Dataset dataset;

    /** The numbers in the lists are shares from 0 to 1, in rising order. */
    public DramaExperiment(
            List<Scheme> schemes,
            List<Double> correlations,
            List<Double> obsolescences,
            List<Double> violations,
            Traffic traffic,
            Geography geography,
            Duration deadline) {
        this.schemes = schemes;
        this.correlations = correlations;
        this.obsolescences = obsolescences;
        this.violations = violations;
        this.traffic = traffic;
        this.geography = geography;
        this.deadline = deadline;
        dataset = new Dataset(
                "drama.csv",
                List.of("part", "scheme", "correlation", "obsolescence", "violation_percent"),
                geography.conditions().costMicros());
    }

    @Override
    List<Trial> trials() {
        int servers = geography.regions().size();
        List<Trial> trials = new ArrayList<>();
        for (Scheme scheme : schemes) {
            Settings settings = new Settings(scheme, new Shedding.Off(), deadline);
            correlations.forEach(share -> trials.add((driver, seed) -> play(
                    correlated(scheme, share),
                    traffic.story(servers, share, seed),
                    geography.mesh(settings, 0, seed),
                    driver)));
        }
        Settings onOff = new Settings(Scheme.OOS, new Shedding.OnOff(), deadline);
        for (double obsolescence : obsolescences) {
            violations.forEach(share -> trials.add((driver, seed) -> play(
                    violated(obsolescence, share),
                    traffic.overwrites(servers, obsolescence, seed),
                    geography.mesh(onOff, share, seed),
                    driver)));
        }
        return trials;
    }

    private static Results play(Setting row, Trace trace, MeshSpec mesh, MatchDriver driver) {
        List<MirrorMetrics> mirrors = driver.play(trace, mesh);
        // An event is delivered to every mirror but its home.
        double percentOfDeliveries = 100.0 * mirrors.size() / (mirrors.size() - 1);
        return new Results()
                .add(row, ROLLBACKS, perEvent(mirrors, Counter.ROLLBACKS, trace))
                .add(row, RERUNS, perEvent(mirrors, Counter.RERUNS, trace))
                .add(row, DELIVERED, 100 - percentOfDeliveries * perEvent(mirrors, Counter.SKIPPED, trace))
                .add(row, "late_percent", percentOfDeliveries * perEvent(mirrors, Counter.LATE, trace))
                .add(row, "refusals", refusals(mirrors));
    }

    @Override
    List<Claim> published(Results results) {
        List<Claim> claims = new ArrayList<>();
        claims.add(Claim.check("drama, Fig. 1", "The rollback ratio rises with correlation", () -> {
            List<Estimate> ratios = byCorrelation(results, Scheme.OOS, ROLLBACKS);
            if (ratios.size() < 2) {
                throw new Results.Missing();
            }
            return Finding.confident(
                    "at every step",
                    Finding.list(ratios),
                    IntStream.range(1, ratios.size())
                            .allMatch(i -> ratios.get(i - 1).isBelow(ratios.get(i))),
                    ratios.get(0));
        }));
        claims.add(Claim.check("drama, Fig. 1", "It stays below Time Warp's", () -> {
            List<Estimate> oos = byCorrelation(results, Scheme.OOS, ROLLBACKS);
            List<Estimate> warp = byCorrelation(results, Scheme.TIME_WARP, ROLLBACKS);
            int last = oos.size() - 1;
            return Finding.confident(
                    "at every correlation",
                    Finding.against(oos.get(last), warp.get(last), "") + " at " + percent(correlations.get(last)),
                    IntStream.range(0, oos.size()).allMatch(i -> oos.get(i).isBelow(warp.get(i))),
                    oos.get(0));
        }));
        // The paper does not give its obsolescence, so its table is compared with each value that was played.
        for (double obsolescence : obsolescences) {
            claims.add(Claim.check(
                    "drama, Table 1",
                    "At violation rates of 0, 1, 5, 10, 15%, it delivers 100, 99.7, 97.7, 94.5, 91.3% (here at "
                            + percent(obsolescence) + " obsolescence)",
                    () -> delivery(results, obsolescence)));
        }
        return claims;
    }

    private Finding delivery(Results results, double obsolescence) {
        List<Estimate> delivered = VIOLATIONS.stream()
                .map(share -> results.get(violated(obsolescence, share), DELIVERED))
                .toList();
        List<Finding> each = IntStream.range(0, delivered.size())
                .mapToObj(i -> Finding.near(delivered.get(i), DELIVERED_PERCENT.get(i)))
                .toList();
        return new Finding(
                "each " + each.get(0).test(),
                Finding.list(delivered) + "%",
                each.stream().allMatch(Finding::holds));
    }

    @Override
    List<Claim> ours(Results results) {
        return List.of();
    }

    @Override
    Page.Section section(Results results) {
        List<Series> delivered = new ArrayList<>();
        for (double obsolescence : obsolescences) {
            delivered.add(overShares(
                    percent(obsolescence) + " obsolescence",
                    3 + delivered.size(),
                    violations,
                    share -> results.get(violated(obsolescence, share), DELIVERED)));
        }
        delivered.add(new Series(
                "published",
                Series.GREY,
                true,
                IntStream.range(0, VIOLATIONS.size())
                        .mapToObj(i -> new Point(100 * VIOLATIONS.get(i), DELIVERED_PERCENT.get(i)))
                        .toList()));
        return new Page.Section(
                "drama: one story on several servers",
                List.of(
                        "After Ferretti and Roccetti, “Event Synchronization for Interactive Cyberdrama Generation on the Web”, 2004.",
                        geography.describe() + " Each mirror sends " + traffic.describe() + ", "
                                + traffic.departure().label()
                                + " ms apart. A correlated event reads and changes the one plot; any other moves its own character. The violation rate is the"
                                + " share of datagrams that are held up by a whole deadline, " + deadline.toMillis()
                                + " ms."),
                List.of(
                        new Chart(
                                "Rollback ratio",
                                "The paper's Figure 1. Here oos and versioned nearly coincide, since all correlated events share a key.",
                                "correlation, %",
                                Axis.linear("rollbacks per event"),
                                schemes.stream()
                                        .map(scheme -> overShares(
                                                scheme.label(),
                                                colour(scheme),
                                                correlations,
                                                share -> results.get(correlated(scheme, share), ROLLBACKS)))
                                        .toList()),
                        new Chart(
                                "Events delivered",
                                "The paper's Table 1, under on-off.",
                                "violation rate, %",
                                new Axis("% run", 0, true),
                                delivered)),
                List.of());
    }

    private List<Estimate> byCorrelation(Results results, Scheme scheme, String measure) {
        return correlations.stream()
                .map(share -> results.get(correlated(scheme, share), measure))
                .toList();
    }

    private Setting correlated(Scheme scheme, double correlation) {
        return dataset.row("correlation", scheme.label(), correlation, "", 0);
    }

    private Setting violated(double obsolescence, double violation) {
        return dataset.row("violation", Scheme.OOS.label(), 0, obsolescence, 100 * violation);
    }
}
