package dev.mirrorwarp.lab.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.core.room.timeline.Scheme;
import dev.mirrorwarp.lab.input.Latencies;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.input.TraceRow;
import dev.mirrorwarp.sim.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Schemes and policies change how much runs and when, and never the history. */
class StrategiesTest {
    private static final Trace SKIRMISH =
            Trace.read(Path.of("../examples/skirmish.csv")).until(6_000);
    private static final Latencies THREE = Latencies.builtIn(List.of());

    @TempDir
    Path out;

    private final List<TraceRow> script = new ArrayList<>();

    static Stream<Arguments> pairs() {
        return Stream.of(Scheme.values())
                .flatMap(scheme -> Shedding.all().stream().map(policy -> Arguments.of(scheme, policy.label())));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void anOverloadedLossyMeshMatchesSequentialExecution(Scheme scheme, String policy) throws IOException {
        Settings settings = Settings.DEFAULT.with(scheme).with(Shedding.named(policy));
        MeshSpec mesh = MeshSpec.of(THREE, new MeshSpec.Conditions(0.05, 10_000, 0, 20_000), settings, 1);

        Summary summary =
                Replay.run(SKIRMISH, mesh, new SimulatedDriver(), new Replay.Caption("skirmish", ""), out, done -> {});

        List<Integer> order =
                body(out.resolve("order.csv")).stream().map(Integer::valueOf).toList();
        assertThat(order.stream().sorted())
                .isEqualTo(SKIRMISH.rows().stream().map(TraceRow::number).toList());
        Map<String, Long> state = new TreeMap<>();
        List<String> results = new ArrayList<>();
        order.forEach(number -> execute(SKIRMISH.rows().get(number - 1), state, results));
        for (String mirror : mesh.names()) {
            Path folder = out.resolve("mirrors").resolve(mirror);
            assertThat(body(folder.resolve("results.csv"))).isNotEmpty().isEqualTo(results);
            assertThat(body(folder.resolve("state.csv")))
                    .isEqualTo(state.entrySet().stream()
                            .map(each -> each.getKey() + "," + each.getValue())
                            .toList());
        }
        assertThat(summary.latePercent()).as("overloaded").isGreaterThan(5);
        assertThat(summary.shedPercent() > 0).isEqualTo(policy.equals("ila-rio"));
        if (scheme == Scheme.TIME_WARP) {
            assertThat(summary.skippedPercent()).isZero();
            assertThat(summary.repairsForgone()).isZero();
        } else if (!policy.equals("off")) {
            assertThat(summary.skippedPercent()).isGreaterThan(5);
        }
    }

    @ParameterizedTest
    @CsvSource({"versioned, 1", "oos, 3", "time-warp, 5"})
    void aLateHitRunsAgainWhatTheSchemeNames(String scheme, long reruns) {
        dealPlayers();
        row(1_000, "far", "pos", "hp", "");
        // Milan runs these before the hit comes. Only the first has read anything that the hit changes.
        row(1_010, "home", "hp", "", "");
        row(1_020, "home", "", "", "pos"); // Correlated, but obsolete.
        row(1_030, "home", "", "", "pos");
        row(1_040, "home", "pos", "", ""); // Correlated with the last.
        row(1_050, "home", "", "", "elsewhere");

        MirrorMetrics milan =
                play(Settings.DEFAULT.with(Scheme.named(scheme)), 0).get(0);

        assertThat(milan.count(Counter.RERUNS)).isEqualTo(reruns);
        assertThat(milan.count(Counter.ROLLBACKS)).isOne();
    }

    @ParameterizedTest
    @CsvSource({"fresh, false", "off, true", "on-off, true", "ila-red, true"})
    void onlyFreshLetsAnOldEventPassThoseThatArrivedBeforeIt(String policy, boolean waits) {
        dealPlayers();
        row(1_000, "far", "a", "", "");
        IntStream.range(0, 30).forEach(i -> row(1_060, "near", "b", "", ""));
        Settings settings = new Settings(Scheme.VERSIONED, Shedding.named(policy), Duration.ofMillis(110));

        // The burst takes Milan from 1,066 to 1,156 ms, which is within its deadline. The far event comes at 1,081.
        assertThat(play(settings, 3_000).get(0).count(Counter.LATE)).isEqualTo(waits ? 1 : 0);
    }

    @Test
    void everyShedEventIsHealedAndItsAbsenceMeasured() {
        MeshSpec mesh = MeshSpec.of(
                THREE, new MeshSpec.Conditions(0, 0, 0, 20_000), Settings.DEFAULT.with(Shedding.IlaRio.PUBLISHED), 1);

        assertThat(new SimulatedDriver().play(SKIRMISH, mesh)).allSatisfy(mirror -> {
            var absence = Samples.merge(Stream.of(mirror.absence()));
            assertThat(absence.getTotalCount()).isPositive().isEqualTo(mirror.count(Counter.SHED));
            assertThat(absence.getMaxValue())
                    .isPositive()
                    .isLessThan(Samples.merge(Stream.of(mirror.finality())).getMaxValue());
        });
    }

    @ParameterizedTest
    @ValueSource(longs = {50_000, 500_000})
    void mirrorsSwampedByTheirOwnPlayersKeepTimeAndFinish(long costMicros) {
        IntStream.range(0, 2_000).forEach(i -> row(4L * i, "p" + i % 3, "", "k" + i % 3, ""));
        MeshSpec mesh = MeshSpec.of(THREE, new MeshSpec.Conditions(0, 0, 0, costMicros), Settings.DEFAULT, 1);

        assertThat(new SimulatedDriver().play(new Trace(script), mesh))
                .anyMatch(mirror -> mirror.count(Counter.OVERLOADED) > 0)
                .allMatch(mirror -> mirror.count(Counter.CLOCK_JUMPS) == 0);
    }

    private void dealPlayers() {
        row(0, "home", "", "", "x");
        row(200, "near", "", "", "y");
        row(400, "far", "", "", "z");
    }

    private void row(long millis, String player, String reads, String writes, String sets) {
        Function<String, List<String>> keys = key -> key.isEmpty() ? List.of() : List.of(key);
        script.add(new TraceRow(
                script.size() + 1, 1_000 * millis, player, keys.apply(reads), keys.apply(writes), keys.apply(sets)));
    }

    /** Only Milan pays the cost. */
    private List<MirrorMetrics> play(Settings settings, long costMicros) {
        MeshSpec ideal = MeshSpec.of(THREE, MeshSpec.Conditions.IDEAL, settings, 1);
        List<MeshSpec.Site> sites = new ArrayList<>(ideal.sites());
        sites.set(
                0,
                new MeshSpec.Site(
                        "milan",
                        Machine.IDEAL.withCostMicros(costMicros),
                        sites.get(0).latencyMicros()));
        return new SimulatedDriver().play(new Trace(script), new MeshSpec(sites, ideal.routes(), settings, 1));
    }

    private static void execute(TraceRow row, Map<String, Long> state, List<String> results) {
        List<String> read =
                Stream.concat(row.reads().stream(), row.writes().stream()).toList();
        long hash = row.number();
        for (String key : read) {
            hash = (hash * 1_000_003 + state.getOrDefault(key, 0L)) % 1_000_000_007;
        }
        for (String key :
                Stream.concat(row.writes().stream(), row.sets().stream()).toList()) {
            state.put(key, hash);
        }
        if (!read.isEmpty()) {
            results.add(row.number() + "," + hash);
        }
    }

    private static List<String> body(Path csv) throws IOException {
        return Files.readAllLines(csv).stream().skip(1).toList();
    }
}
