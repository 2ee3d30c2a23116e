package dev.mirrorwarp.lab.experiment;

import static dev.mirrorwarp.lab.report.Numbers.percent;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.shedding.Ramp;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.lab.experiment.Dataset.Setting;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.replay.MeshSpec;
import dev.mirrorwarp.lab.replay.MirrorMetrics;
import dev.mirrorwarp.lab.replay.Samples;
import dev.mirrorwarp.lab.report.Chart;
import dev.mirrorwarp.lab.report.Chart.Axis;
import dev.mirrorwarp.lab.report.Chart.Point;
import dev.mirrorwarp.lab.report.Chart.Series;
import dev.mirrorwarp.lab.report.Numbers;
import dev.mirrorwarp.lab.report.Page;
import dev.mirrorwarp.sim.Machine;
import dev.mirrorwarp.sim.Route;
import dev.mirrorwarp.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Shedding policies at one overloaded receiver (Palazzi, Ferretti, Cacciaguerra and Roccetti, 2005). */
public final class RioExperiment extends Experiment {
    /** The paper's Table I. */
    public static final List<Lognormal> LATENCIES = List.of(
            new Lognormal(15, 15),
            new Lognormal(40, 15),
            new Lognormal(75, 30),
            new Lognormal(90, 10),
            new Lognormal(80, 20),
            new Lognormal(30, 15),
            new Lognormal(100, 25));

    /** The cost of a rule run at which ILA-RIO's drops come near the paper's Table II. */
    public static final long FITTED_COST_MICROS = 4_800;

    static final String LATE = "late_percent";
    static final String SKIPPED = "skipped_percent";
    static final String SHED = "shed_percent";
    static final String MEAN = "mean_delay_ms";
    static final String SD = "sd_delay_ms";
    private static final String MEAN_ABSENT = "mean_absent_ms";
    private static final String MAX_ABSENT = "max_absent_ms";
    private static final List<String> KEYS = List.of("policy", "obsolescence", "senders");

    /**
     * The links between the receiver and its senders.
     *
     * @param latencies one for each sender; a run with fewer senders takes the first
     * @param loss the share of datagrams lost
     * @param inOrder whether a datagram waits for those before it
     * @param distanceMicros what the second part adds to every link
     */
    public record Paths(List<Lognormal> latencies, double loss, boolean inOrder, long distanceMicros) {}

    private final List<Shedding> policies;
    private final List<Double> obsolescences;
    private final List<Integer> senders;
    private final Traffic traffic;
    private final Paths paths;
    private final long costMicros;
    private final Duration deadline;
    private final Dataset near;
    private final Dataset distant;

    /** Obsolescences and senders come in rising order. The cost is that of a rule run at the receiver. */
    public RioExperiment(
            List<Shedding> policies,
            List<Double> obsolescences,
            List<Integer> senders,
            Traffic traffic,
            Paths paths,
            long costMicros,
            Duration deadline) {
        this.policies = policies;
        this.obsolescences = obsolescences;
        this.senders = senders;
        this.traffic = traffic;
        this.paths = paths;
        this.costMicros = costMicros;
        this.deadline = deadline;
        near = new Dataset("rio.csv", KEYS, costMicros);
        distant = new Dataset("rio-distant.csv", KEYS, costMicros);
    }

    @Override
    List<Trial> trials() {
        List<Trial> trials = new ArrayList<>();
        for (Shedding policy : policies) {
            for (double obsolescence : obsolescences) {
                senders.forEach(count -> trials.add(trial(near, policy, obsolescence, count, 0)));
                if (farPolicies().contains(policy)) {
                    trials.add(trial(distant, policy, obsolescence, mostSenders(), paths.distanceMicros));
                }
            }
        }
        return trials;
    }

    private Trial trial(Dataset dataset, Shedding policy, double obsolescence, int count, long addedMicros) {
        return (driver, seed) -> {
            Trace trace = traffic.overwrites(count, obsolescence, seed);
            List<MirrorMetrics> mirrors = driver.play(trace, mesh(policy, count, addedMicros, seed));
            MirrorMetrics receiver = mirrors.get(count);
            Histogram delay = Samples.merge(Stream.of(receiver.delay()));
            Histogram absence = Samples.merge(Stream.of(receiver.absence()));
            Setting row = dataset.row(policy.label(), obsolescence, count);
            return new Results()
                    .add(row, LATE, 100 * perEvent(receiver, Counter.LATE, trace))
                    .add(row, SKIPPED, 100 * perEvent(receiver, Counter.SKIPPED, trace))
                    .add(row, SHED, 100 * perEvent(receiver, Counter.SHED, trace))
                    .add(row, MEAN, delay.getMean() / 1_000)
                    .add(row, SD, delay.getStdDeviation() / 1_000)
                    .add(row, "p99_delay_ms", (double) delay.getValueAtPercentile(99) / 1_000)
                    .add(row, MEAN_ABSENT, absence.getTotalCount() == 0 ? Double.NaN : absence.getMean() / 1_000)
                    .add(
                            row,
                            MAX_ABSENT,
                            absence.getTotalCount() == 0 ? Double.NaN : (double) absence.getMaxValue() / 1_000)
                    .add(row, "nacks", (double) receiver.count(Counter.NACKS))
                    .add(row, "refusals", refusals(mirrors));
        };
    }

    /**
     * The receiver is the last mirror, so it gets no player. The paper has no links between senders; here such a link
     * has the latency of the slower sender.
     */
    private MeshSpec mesh(Shedding policy, int count, long addedMicros, long seed) {
        BiFunction<Integer, Integer, Lognormal> latency = (from, to) -> Stream.of(from, to)
                .filter(end -> end < count)
                .map(paths.latencies::get)
                .max(Comparator.comparingDouble(Lognormal::meanMillis))
                .orElse(new Lognormal(0, 0));
        List<MeshSpec.Site> sites = IntStream.rangeClosed(0, count)
                .mapToObj(to -> new MeshSpec.Site(
                        to == count ? "receiver" : "sender-" + (to + 1),
                        Machine.IDEAL.withCostMicros(to == count ? costMicros : 0),
                        IntStream.rangeClosed(0, count)
                                .mapToObj(from -> from == to
                                        ? 0
                                        : addedMicros
                                                + Math.round(1_000
                                                        * latency.apply(from, to)
                                                                .meanMillis()))
                                .toList()))
                .toList();
        Simulation.Routes routes = (from, to) -> {
            Lognormal link = latency.apply(from, to);
            Route route =
                    Route.of(random -> addedMicros + link.drawMicros(random)).withLoss(paths.loss);
            return paths.inOrder ? route.ordered() : route;
        };
        return new MeshSpec(sites, routes, new Settings(Scheme.VERSIONED, policy, deadline), seed);
    }

    @Override
    List<Claim> published(Results results) {
        return new RioClaims(results, near, distant).published();
    }

    @Override
    List<Claim> ours(Results results) {
        return new RioClaims(results, near, distant).ours(millis(paths.distanceMicros));
    }

    @Override
    Page.Section section(Results results) {
        List<Chart> charts = new ArrayList<>();
        for (double obsolescence : obsolescences) {
            String figure = obsolescence == 0.5
                    ? "The paper's Figure 3"
                    : obsolescence == 0.9 ? "The paper's Figure 4" : "As the paper's Figure 3";
            charts.add(chart(
                    "Late events",
                    figure + "(a).",
                    obsolescence,
                    Axis.logarithmic("% past the deadline", 0.1),
                    row -> results.get(row, LATE)));
            charts.add(chart(
                    "Dropped events",
                    figure + "(b): skipped and shed together.",
                    obsolescence,
                    Axis.linear("% of events sent"),
                    row -> results.get(row, SKIPPED).combine(results.get(row, SHED), Double::sum)));
        }
        for (double obsolescence : obsolescences) {
            charts.add(chart(
                    "Mean delay",
                    "From stamp to first run, the wait included.",
                    obsolescence,
                    Axis.logarithmic("ms", 10),
                    row -> results.get(row, MEAN)));
        }
        policies.stream()
                .filter(Shedding.IlaRio.class::isInstance)
                .forEach(policy -> charts.add(dropCurves((Shedding.IlaRio) policy)));
        return new Page.Section(
                "rio: shedding under overload",
                List.of(
                        "After Palazzi, Ferretti, Cacciaguerra and Roccetti, “A RIO-Like Technique for Interactivity Loss-Avoidance in Fast-Paced Multiplayer Online Games”, 2005.",
                        "Each sender sends " + traffic.describe() + " to one receiver, "
                                + traffic.departure().label()
                                + " ms apart (lognormal mean/deviation). Latencies are "
                                + paths.latencies.stream()
                                        .limit(mostSenders())
                                        .map(Lognormal::label)
                                        .collect(Collectors.joining(", "))
                                + " ms; datagrams " + (paths.inOrder ? "keep their order" : "may overtake each other")
                                + ", and "
                                + percent(paths.loss) + " are lost. The deadline is " + deadline.toMillis()
                                + " ms. A rule run costs the receiver "
                                + millis(costMicros)
                                + " in every row. The paper gives no cost"
                                + (costMicros == FITTED_COST_MICROS
                                        ? ", and this one was fitted to its Table II, so agreeing with that table is no independent finding"
                                        : "")
                                + ". Where ila-rio sheds no valid event, its line lies on ila-red's."),
                charts,
                List.of(
                        grid("With " + mostSenders() + " senders", near, policies, results),
                        grid(
                                "The same, with " + millis(paths.distanceMicros) + " added to every link",
                                distant,
                                farPolicies(),
                                results)));
    }

    private Chart chart(String title, String note, double obsolescence, Axis axis, Function<Setting, Estimate> y) {
        // ILA-RIO is dashed, because its line lies exactly on ILA-RED's until it sheds a valid event.
        String dashed = Shedding.IlaRio.PUBLISHED.label();
        List<String> palette = Shedding.all().stream().map(Shedding::label).toList();
        return new Chart(
                title + " at " + percent(obsolescence) + " obsolescence",
                note,
                "senders",
                axis,
                policies.stream()
                        .map(Shedding::label)
                        .map(policy -> new Series(
                                policy,
                                palette.indexOf(policy),
                                policy.equals(dashed),
                                senders.stream()
                                        .map(count -> y.apply(near.row(policy, obsolescence, count))
                                                .at(count))
                                        .toList()))
                        .toList());
    }

    private static Chart dropCurves(Shedding.IlaRio policy) {
        double endMillis = policy.valid().maxMillis() * 10 / 9;
        return new Chart(
                "ILA-RIO's drop probability",
                "The paper's Figure 1, before RED's counter. The average gives a new sample the weight "
                        + Numbers.plain(policy.weight()) + ".",
                "average delay, ms",
                Axis.linear("probability"),
                List.of(
                        curve("obsolete events", 5, policy.obsolete(), endMillis),
                        curve("valid events", 6, policy.valid(), endMillis)));
    }

    private static Series curve(String label, int colour, Ramp ramp, double endMillis) {
        int steps = 100;
        return new Series(
                label,
                colour,
                false,
                Stream.concat(
                                IntStream.rangeClosed(0, steps).mapToObj(i -> endMillis * i / steps),
                                Stream.of(ramp.minMillis(), Math.nextDown(ramp.maxMillis()), ramp.maxMillis()))
                        .sorted()
                        .distinct()
                        .map(average -> new Point(average, ramp.probabilityAt(average)))
                        .toList());
    }

    private Page.Grid grid(String title, Dataset dataset, List<Shedding> played, Results results) {
        List<List<String>> rows = new ArrayList<>();
        for (double obsolescence : obsolescences) {
            for (Shedding policy : played) {
                Setting setting = dataset.row(policy.label(), obsolescence, mostSenders());
                List<String> row = new ArrayList<>(List.of(percent(obsolescence), policy.label()));
                Stream.of(LATE, SKIPPED, SHED, MEAN, SD, MEAN_ABSENT, MAX_ABSENT)
                        .forEach(
                                measure -> row.add(results.get(setting, measure).withMargin()));
                rows.add(row);
            }
        }
        return new Page.Grid(
                title,
                List.of(
                        "Obsolescence",
                        "Policy",
                        "Late, %",
                        "Skipped, %",
                        "Shed, %",
                        "Mean delay, ms",
                        "Deviation, ms",
                        "Shed event absent, mean ms",
                        "Longest, ms"),
                2,
                rows);
    }

    private int mostSenders() {
        return senders.get(senders.size() - 1);
    }

    /**
     * The policies for the long links. That part asks whether a policy sheds valid events, which only ILA-RIO can; ours
     * is there for comparison.
     */
    private List<Shedding> farPolicies() {
        return policies.stream()
                .filter(policy -> policy instanceof Shedding.IlaRio || policy instanceof Shedding.Fresh)
                .toList();
    }
}
