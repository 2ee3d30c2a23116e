package dev.mirrorwarp.bench.physics;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.internal.Stepping;
import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Spread;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.football.Football;
import dev.mirrorwarp.lab.input.Latencies;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Plays the same matches on a mesh, on that mesh with loss, and on one server in the region with the least mean delay to the players. */
public final class PhysicsStudy implements Study {
    /** All matches of one layout. */
    private record Series(List<FootballMatch.Figures> matches) {
        /** A figure of all matches together, and its range over single ones. */
        Spread spread(ToDoubleFunction<Series> figure) {
            DoubleSummaryStatistics each = matches.stream()
                    .map(match -> new Series(List.of(match)))
                    .mapToDouble(figure)
                    .summaryStatistics();
            return new Spread(figure.applyAsDouble(this), each.getMin(), each.getMax());
        }

        double runsPerStep(int mirror) {
            return matches.stream()
                    .mapToDouble(match -> match.runsPerStep().get(mirror))
                    .average()
                    .orElseThrow();
        }

        /** Each player counts the same, although a gamepad sends far more inputs than a keyboard. */
        double inputMillis(double quantile) {
            List<Double> sorted = matches.stream()
                    .flatMap(match -> match.inputMillis().stream())
                    .flatMap(Series::evenSample)
                    .sorted()
                    .toList();
            return sorted.get((int) (quantile * (sorted.size() - 1)));
        }

        double jumpsPerMinute() {
            return jumpsPerMinute(JUMP_METRES);
        }

        double jumpsPerMinute(double overMetres) {
            return (double) jumps().filter(metres -> metres > overMetres).count()
                    / matches.stream()
                            .mapToDouble(FootballMatch.Figures::playerMinutes)
                            .sum();
        }

        double worstJumpMetres() {
            return jumps().max().orElse(0);
        }

        private static Stream<Double> evenSample(List<Double> values) {
            List<Double> sorted = values.stream().sorted().toList();
            return IntStream.range(0, SAMPLE_SIZE).mapToObj(i -> sorted.get(i * sorted.size() / SAMPLE_SIZE));
        }

        private DoubleStream jumps() {
            return matches.stream()
                    .flatMap(match -> match.jumpMetres().stream())
                    .mapToDouble(metres -> metres);
        }
    }

    static final List<String> REGIONS = List.of("frankfurt", "virginia", "tokyo");

    private static final int SEEDS = 5;
    private static final int SAMPLE_SIZE = 1_000;
    private static final double JUMP_METRES = 0.5;
    private static final double LOSS = 0.02;
    private static final Duration TO_OWN_REGION = Duration.ofMillis(20);

    @Option(names = "--seed", paramLabel = "N", description = "physics: the first of its five seeds (default: 1).")
    private long seed = 1;

    @Option(
            names = "--latency",
            paramLabel = "FILE",
            description = "physics: a CSV table of round trips between regions (default: a built-in one).")
    private @Nullable Path latency;

    @Option(
            names = "--regions",
            paramLabel = "NAME",
            split = ",",
            description = "physics: where the mirrors are (default: frankfurt,virginia,tokyo, or all of a table's).")
    private List<String> regions = List.of();

    @Option(
            names = "--players",
            paramLabel = "N",
            description = "physics: how many play, dealt out over the regions (default: 8).")
    private int players = 8;

    @Option(
            names = "--input-delay",
            paramLabel = "MS",
            description = "physics: the longest input delay (default: the engine's, 33).")
    private long maxDelayMillis = Stepping.DEFAULT_MAX_DELAY.toMillis();

    @Override
    public void prepare() {
        Trial.check(players >= 1 && players <= Football.MAX_PLAYERS, "--players is from 1 to " + Football.MAX_PLAYERS);
        table();
        game();
    }

    @Override
    public void run(Harness harness) {
        Latencies table = table();
        int size = table.regions().size();
        Duration length = Duration.ofSeconds(harness.isQuick() ? 10 : 120);

        int best = IntStream.range(0, size)
                .boxed()
                .min(Comparator.comparingLong(region -> seatsAt(region, table).stream()
                        .mapToLong(seat -> seat.roundTrip().toNanos())
                        .sum()))
                .orElseThrow();

        Series mesh = play(layoutOf(table, players, 0), length);
        Series lossy = play(layoutOf(table, players, LOSS), length);
        Series server = play(new FootballMatch.Layout(new double[1][1], seatsAt(best, table), 0), length);

        record(harness, "physics: the mesh", mesh, table.regions());
        record(harness, "physics: the mesh at 2% loss", lossy, table.regions());
        record(
                harness,
                "physics: one server, in " + table.regions().get(best),
                server,
                List.of(table.regions().get(best)));
        harness.judge(
                "runs_per_step",
                mesh.spread(all -> IntStream.range(0, size)
                        .mapToDouble(all::runsPerStep)
                        .max()
                        .orElseThrow()),
                Harness.Target.atMost(4));
        harness.judge(
                "input_vs_one_server", ratio(mesh, server, all -> all.inputMillis(0.5)), Harness.Target.atMost(0.55));
        harness.judge("jumps_vs_one_server", ratio(mesh, server, Series::jumpsPerMinute), Harness.Target.atMost(0.5));
        harness.judge(
                "worst_jump_with_loss_vs_without",
                ratio(lossy, mesh, Series::worstJumpMetres),
                Harness.Target.atMost(1.5));
    }

    /** Players dealt out over a table's regions, each on their region's mirror. */
    static FootballMatch.Layout layoutOf(Latencies table, int players, double loss) {
        int size = table.regions().size();
        double[][] roundTrips = new double[size][size];
        for (int from = 0; from < size; from++) {
            for (int to = 0; to < size; to++) {
                roundTrips[from][to] = (double) table.oneWayMicros(from, to) / 500;
            }
        }
        List<FootballMatch.Seat> atHome = IntStream.range(0, players)
                .mapToObj(player -> new FootballMatch.Seat(player % size, TO_OWN_REGION))
                .toList();
        return new FootballMatch.Layout(roundTrips, atHome, loss);
    }

    private Latencies table() {
        return latency != null
                ? Latencies.read(latency, regions)
                : Latencies.builtInFive(regions.isEmpty() ? REGIONS : regions);
    }

    private Game game() {
        return Football.builder()
                .inputDelay(Duration.ZERO, Duration.ofMillis(maxDelayMillis))
                .build();
    }

    /** The players as they reach one server. */
    private List<FootballMatch.Seat> seatsAt(int server, Latencies table) {
        return IntStream.range(0, players)
                .map(player -> player % table.regions().size())
                .mapToObj(region -> new FootballMatch.Seat(
                        0,
                        TO_OWN_REGION.plusNanos(
                                1_000 * (table.oneWayMicros(region, server) + table.oneWayMicros(server, region)))))
                .toList();
    }

    private Series play(FootballMatch.Layout layout, Duration length) {
        // The time is virtual, so matches that run side by side do not disturb each other.
        return new Series(LongStream.range(seed, seed + SEEDS)
                .parallel()
                .mapToObj(each -> FootballMatch.play(game(), layout, each, length))
                .toList());
    }

    private static void record(Harness harness, String name, Series series, List<String> mirrors) {
        Map<String, Spread> figures = new LinkedHashMap<>();
        IntStream.range(0, mirrors.size())
                .forEach(mirror -> figures.put(
                        "runs_per_step_" + mirrors.get(mirror), series.spread(all -> all.runsPerStep(mirror))));
        figures.put("input_median_ms", series.spread(all -> all.inputMillis(0.5)));
        figures.put("input_p99_ms", series.spread(all -> all.inputMillis(0.99)));
        figures.put(
                "input_delay_ms",
                series.spread(all -> all.matches.stream()
                        .mapToDouble(FootballMatch.Figures::inputDelayMillis)
                        .average()
                        .orElseThrow()));
        figures.put("jumps_per_minute", series.spread(Series::jumpsPerMinute));
        figures.put("jumps_over_25_cm_per_minute", series.spread(all -> all.jumpsPerMinute(0.25)));
        figures.put("worst_jump_metres", series.spread(Series::worstJumpMetres));
        figures.put(
                "goals_per_match",
                series.spread(all -> all.matches.stream()
                        .mapToInt(FootballMatch.Figures::goals)
                        .average()
                        .orElseThrow()));
        figures.put(
                "client_kilobytes_per_second",
                series.spread(all -> all.matches.stream()
                                .mapToDouble(FootballMatch.Figures::clientBytesPerSecond)
                                .average()
                                .orElseThrow()
                        / 1_000));
        harness.record(name, figures);
    }

    /** Its range is that of the single seeds.  Without a divisor it is not a number, and meets no target. */
    private static Spread ratio(Series ours, Series theirs, ToDoubleFunction<Series> figure) {
        ToDoubleBiFunction<Series, Series> ratio = (a, b) -> {
            double divisor = figure.applyAsDouble(b);
            return divisor == 0 ? Double.NaN : figure.applyAsDouble(a) / divisor;
        };
        DoubleSummaryStatistics each = IntStream.range(0, SEEDS)
                .mapToDouble(i -> ratio.applyAsDouble(
                        new Series(List.of(ours.matches.get(i))), new Series(List.of(theirs.matches.get(i)))))
                .filter(Double::isFinite)
                .summaryStatistics();
        return new Spread(ratio.applyAsDouble(ours, theirs), each.getMin(), each.getMax());
    }
}
