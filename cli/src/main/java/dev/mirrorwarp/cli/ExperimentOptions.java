package dev.mirrorwarp.cli;

import static java.util.Objects.requireNonNullElse;

import dev.mirrorwarp.core.event.Labels;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.lab.experiment.DramaExperiment;
import dev.mirrorwarp.lab.experiment.Experiment;
import dev.mirrorwarp.lab.experiment.Geography;
import dev.mirrorwarp.lab.experiment.Lognormal;
import dev.mirrorwarp.lab.experiment.RioExperiment;
import dev.mirrorwarp.lab.experiment.TestbedExperiment;
import dev.mirrorwarp.lab.experiment.Traffic;
import dev.mirrorwarp.lab.input.Latencies;
import dev.mirrorwarp.lab.replay.MeshSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that shape the experiments, and each one's defaults: the paper's, where it gives them. */
final class ExperimentOptions {
    private static final String RIO = "rio";
    private static final String TESTBED = "testbed";
    private static final String DRAMA = "drama";
    private static final List<String> ALL = List.of(RIO, TESTBED, DRAMA);
    private static final int MAX_MATCH_EVENTS = 500_000;
    private static final int MAX_LIST = 32;

    /** Options that only some experiments read. */
    private static final Map<String, List<String>> READERS = new TreeMap<>(Map.ofEntries(
            Map.entry("--shedding", List.of(RIO)),
            Map.entry("--senders", List.of(RIO)),
            Map.entry("--links", List.of(RIO)),
            Map.entry("--in-order", List.of(RIO)),
            Map.entry("--distance", List.of(RIO)),
            Map.entry("--obsolescence", List.of(RIO, DRAMA)),
            Map.entry("--scheme", List.of(TESTBED, DRAMA)),
            Map.entry("--latency", List.of(TESTBED, DRAMA)),
            Map.entry("--regions", List.of(TESTBED, DRAMA)),
            Map.entry("--latency-sd", List.of(TESTBED, DRAMA)),
            Map.entry("--skew", List.of(TESTBED, DRAMA)),
            Map.entry("--clients", List.of(TESTBED)),
            Map.entry("--non-correlation", List.of(TESTBED)),
            Map.entry("--correlation", List.of(DRAMA)),
            Map.entry("--violation", List.of(DRAMA))));

    @Option(names = "--events", paramLabel = "N", description = "From each player. Default: 1000; testbed 200.")
    private @Nullable Integer events;

    @Option(names = "--bytes", paramLabel = "N", description = "An event's payload. Default: 200.")
    private int bytes = 200;

    @Option(
            names = "--departure",
            split = ",",
            paramLabel = "MS",
            description = "Mean time between a player's events. Default: rio 30; testbed 30,45; drama 62.")
    private @Nullable List<Double> departures;

    @Option(names = "--departure-sd", paramLabel = "MS", description = "Its standard deviation. Default: 10; drama 12.")
    private @Nullable Double departureSd;

    @Option(
            names = "--cost",
            paramLabel = "MS",
            description = "Time that each rule run takes. Default: rio 4.8; testbed 1.12, or 0 with --real; drama 0.")
    private @Nullable Double cost;

    @Option(
            names = "--deadline",
            paramLabel = "MS",
            description = "The delay past which an event is late. Default: 150; testbed 200.")
    private @Nullable Double deadline;

    @Option(names = "--loss", paramLabel = "PERCENT", description = "Datagrams lost. Default: 0.")
    private double lossPercent;

    @Option(
            names = "--shedding",
            split = ",",
            paramLabel = "NAME",
            converter = Converters.ToShedding.class,
            description = "rio: the policies. Default: all five.")
    private @Nullable List<Shedding> policies;

    @Option(names = "--senders", split = ",", paramLabel = "N", description = "rio: how many. Default: 4,5,6,7.")
    private @Nullable List<Integer> senders;

    @Option(
            names = "--links",
            split = ",",
            paramLabel = "MEAN/SD",
            converter = Converters.ToLatency.class,
            description = "rio: each sender's latency in ms. Default: the paper's Table I.")
    private @Nullable List<Lognormal> links;

    @Option(names = "--in-order", description = "rio: no datagram overtakes another.")
    private boolean inOrder;

    @Option(
            names = "--distance",
            paramLabel = "MS",
            description = "rio: added to every link for rio-distant.csv. Default: 200.")
    private double distance = 200;

    @Option(
            names = "--obsolescence",
            split = ",",
            paramLabel = "P",
            description = "rio, drama: the chance that an event supersedes the last. Default: 0.5,0.9.")
    private @Nullable List<Double> obsolescences;

    @Option(
            names = "--scheme",
            split = ",",
            paramLabel = "NAME",
            converter = Converters.ToScheme.class,
            description = "testbed, drama: the schemes. Default: all three.")
    private @Nullable List<Scheme> schemes;

    @Option(
            names = "--latency",
            paramLabel = "FILE",
            description = "testbed, drama: CSV of round trips between regions. Default: built in.")
    private @Nullable Path latencyFile;

    @Option(
            names = "--regions",
            split = ",",
            paramLabel = "REGION",
            description = "testbed, drama: one mirror in each of these.")
    private List<String> regions = new ArrayList<>();

    @Option(
            names = "--latency-sd",
            paramLabel = "PERCENT",
            description = "testbed, drama: a latency's deviation, of its mean. Default: 0; drama 20.")
    private @Nullable Double latencySd;

    @Option(
            names = "--skew",
            paramLabel = "MS",
            description = "testbed, drama: clocks start this far apart, and drift. Default: 500; drama 0.")
    private @Nullable Double skew;

    @Option(names = "--clients", paramLabel = "N", description = "testbed: players at each mirror. Default: 10.")
    private int clients = 10;

    @Option(
            names = "--non-correlation",
            split = ",",
            paramLabel = "P",
            description = "testbed: the chance that an event is a move. Default: 0.5,0.6,0.7,0.8,0.9.")
    private @Nullable List<Double> nonCorrelations;

    @Option(
            names = "--correlation",
            split = ",",
            paramLabel = "P",
            description = "drama: the chance that an event changes the plot. Default: 0.1,0.3,0.5,0.7,0.9.")
    private @Nullable List<Double> correlations;

    @Option(
            names = "--violation",
            split = ",",
            paramLabel = "PERCENT",
            description = "drama: datagrams held up past the deadline. Default: 0,1,5,10,15.")
    private @Nullable List<Double> violations;

    /** Makes the experiment of that name, or all three. Refuses an option that none of them would read. */
    List<Experiment> experiments(String name, boolean real, Thresholds thresholds, Bounds bounds) {
        List<String> chosen = chosen(name, bounds);
        if (real && !chosen.equals(List.of(TESTBED))) {
            throw bounds.refuse("--real is for testbed alone");
        }
        READERS.forEach((option, readers) -> {
            if (bounds.has(option) && Collections.disjoint(chosen, readers)) {
                throw bounds.refuse(option + " is for " + String.join(" and ", readers));
            }
        });
        if (departures != null && departures.size() > 1 && !chosen.equals(List.of(TESTBED))) {
            throw bounds.refuse("only testbed takes more than one --departure");
        }
        List<Experiment> experiments = new ArrayList<>();
        if (chosen.contains(RIO)) {
            experiments.add(rio(thresholds, bounds));
        } else {
            thresholds.refuseAll("is for rio", bounds);
        }
        if (chosen.contains(TESTBED)) {
            experiments.add(testbed(real, bounds));
        }
        if (chosen.contains(DRAMA)) {
            experiments.add(drama(bounds));
        }
        return experiments;
    }

    private static List<String> chosen(String name, Bounds bounds) {
        try {
            String found = Labels.find("experiment", name, List.of(RIO, TESTBED, DRAMA, "all"), label -> label);
            return ALL.contains(found) ? List.of(found) : ALL;
        } catch (IllegalArgumentException e) {
            throw bounds.refuse(String.valueOf(e.getMessage()));
        }
    }

    private RioExperiment rio(Thresholds thresholds, Bounds bounds) {
        List<Lognormal> latencies = requireNonNullElse(links, RioExperiment.LATENCIES);
        int most = bounds.count("the number of --links", latencies.size(), Latencies.MAX_REGIONS - 1);
        List<Integer> counts = choices(
                        "--senders",
                        senders,
                        IntStream.rangeClosed(Math.max(1, most - 3), most)
                                .boxed()
                                .toList(),
                        bounds)
                .stream()
                .map(count -> bounds.count("--senders, with " + most + " links,", count, most))
                .sorted()
                .toList();
        return new RioExperiment(
                thresholds.tune(choices("--shedding", policies, Shedding.all(), bounds), bounds),
                obsolescences(bounds),
                counts,
                loads(Collections.max(counts), 1_000, List.of(30.0), 10, bounds).get(0),
                new RioExperiment.Paths(latencies, loss(bounds), inOrder, bounds.micros("--distance", distance, 1_000)),
                costMicros(RioExperiment.FITTED_COST_MICROS / 1e3, bounds),
                bounds.deadline(requireNonNullElse(deadline, 150.0)));
    }

    private TestbedExperiment testbed(boolean real, Bounds bounds) {
        // The same overload as in rio: 1,000 events a second at 1.12 ms each equal 7 every 30 ms at 4.8 ms. Real runs
        // add no artificial cost.
        Geography geography = geography(Latencies::builtIn, 0, 500, real ? 0 : 1.12, bounds);
        int players = bounds.count("--clients", clients, 1_000)
                * geography.latencies().regions().size();
        return new TestbedExperiment(
                schemes(bounds),
                loads(players, 200, List.of(30.0, 45.0), 10, bounds),
                values(
                        "--non-correlation",
                        requireNonNullElse(nonCorrelations, List.of(0.5, 0.6, 0.7, 0.8, 0.9)),
                        0,
                        1,
                        bounds),
                clients,
                geography,
                bounds.deadline(requireNonNullElse(deadline, 200.0)));
    }

    private DramaExperiment drama(Bounds bounds) {
        Geography geography = geography(Latencies::builtInFive, 20, 0, 0, bounds);
        return new DramaExperiment(
                schemes(bounds),
                values(
                        "--correlation",
                        requireNonNullElse(correlations, List.of(0.1, 0.3, 0.5, 0.7, 0.9)),
                        0,
                        1,
                        bounds),
                obsolescences(bounds),
                violations == null
                        ? DramaExperiment.VIOLATIONS
                        : values("--violation", violations, 0, 100, bounds).stream()
                                .map(percent -> percent / 100)
                                .toList(),
                loads(geography.latencies().regions().size(), 1_000, List.of(62.0), 12, bounds)
                        .get(0),
                geography,
                bounds.deadline(requireNonNullElse(deadline, 150.0)));
    }

    private List<Traffic> loads(
            int players, int usualEvents, List<Double> usualDepartures, double usualSd, Bounds bounds) {
        int each = bounds.count(
                "--events, with " + players + " players,",
                requireNonNullElse(events, usualEvents),
                MAX_MATCH_EVENTS / players);
        int size = bounds.count("--bytes", bytes, 16_000);
        double sd = bounds.between("--departure-sd", requireNonNullElse(departureSd, usualSd), 0, 10_000);
        return values("--departure", requireNonNullElse(departures, usualDepartures), 0.1, 10_000, bounds).stream()
                .map(mean -> new Traffic(each, new Lognormal(mean, sd), size))
                .toList();
    }

    private Geography geography(
            Function<List<String>, Latencies> builtIn,
            double usualSd,
            double usualSkew,
            double usualCost,
            Bounds bounds) {
        Latencies latencies = latencyFile == null ? builtIn.apply(regions) : Latencies.read(latencyFile, regions);
        if (latencies.regions().size() < 2) {
            throw bounds.refuse("an experiment needs two regions or more");
        }
        return new Geography(
                latencies,
                bounds.between("--latency-sd", requireNonNullElse(latencySd, usualSd), 0, 100) / 100,
                new MeshSpec.Conditions(
                        loss(bounds),
                        0,
                        bounds.micros("--skew", requireNonNullElse(skew, usualSkew), 86_400_000),
                        costMicros(usualCost, bounds)));
    }

    private List<Scheme> schemes(Bounds bounds) {
        return choices("--scheme", schemes, List.of(Scheme.values()), bounds);
    }

    private List<Double> obsolescences(Bounds bounds) {
        return values("--obsolescence", requireNonNullElse(obsolescences, List.of(0.5, 0.9)), 0, 1, bounds);
    }

    private double loss(Bounds bounds) {
        return bounds.between("--loss", lossPercent, 0, 90) / 100;
    }

    private long costMicros(double usual, Bounds bounds) {
        return bounds.micros("--cost", requireNonNullElse(cost, usual), 500);
    }

    private static <T> List<T> choices(String option, @Nullable List<T> given, List<T> usual, Bounds bounds) {
        List<T> choices = requireNonNullElse(given, usual).stream().distinct().toList();
        bounds.count("the number of values of " + option, choices.size(), MAX_LIST);
        return choices;
    }

    /** Sorted, and rounded so that no two of them name the same row. */
    private static List<Double> values(String option, List<Double> values, double min, double max, Bounds bounds) {
        return choices(option, values, List.of(), bounds).stream()
                .map(value -> (double) Math.round(1e4 * bounds.between(option, value, min, max)) / 1e4)
                .distinct()
                .sorted()
                .toList();
    }
}
