package dev.mirrorwarp.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.sim.Bottleneck;
import dev.mirrorwarp.sim.Route;
import dev.mirrorwarp.sim.Simulation;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CongestionTest {
    private static final int A = Mesh.A;
    private static final int B = Mesh.B;
    private static final int C = Mesh.C;

    /** An event is its command and at least this much. */
    private static final int HEADER_BYTES = 20;

    /** Shares of a link's capacity, and the longest wait for the next final cut. */
    private record Load(double carried, double offered, long longestPauseMillis, int refused) {}

    @ParameterizedTest
    @CsvSource({"1000, 100, 20000", "10000, 20, 60000", "1000, 0, 20000", "1000, 2000, 20000"})
    void aLargeCommandOnANarrowLinkIsFinalInAboutTheTimeThatItsBytesTake(int kilobits, int queueMillis, int bytes) {
        Cluster mesh = Cluster.of(3, plan -> plan.routes(narrow(kilobits, queueMillis, 40, 0)));
        for (int again = 0; again < 3; again++) {
            mesh.run(1_070);
            assertThat(mesh.commit(A, new Arena.Write("x".repeat(bytes)))).isLessThan(1_500);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1000, 100, 40, 200, 0", "1000, 100, 1, 200, 0", "1000, 100, 80, 20000, 0", "1000, 20, 40, 1000, 0",
                "1000, 2000, 80, 500, 0",
        "10000, 20, 40, 60000, 0", "10000, 5, 1, 2000, 0", "10000, 100, 150, 1000, 0", "500, 100, 40, 500, 0",
                "2000, 100, 40, 500, 0.02"
    })
    void twiceALinksCapacityKeepsItFullAndTheRestIsRefused(
            int kilobits, int queueMillis, int oneWayMillis, int bytes, double loss) {
        Mesh mesh = Mesh.of(2, plan -> plan.routes(narrow(kilobits, queueMillis, oneWayMillis, loss)));

        Load load = offer(mesh, kilobits, 2, bytes, 20);

        assertThat(load.carried).isGreaterThan(0.8);
        assertThat(load.offered).isLessThan(1.3);
        assertThat(load.longestPauseMillis).isLessThan(2_000);
        assertThat(load.refused).isPositive();
    }

    @ParameterizedTest
    @CsvSource({"0.05, 4000, 500, 10", "0.3, 4000, 500, 10", "0.3, 2000, 5000, 60"})
    void randomLossOnAWideLinkHasNothingRefused(double loss, int kilobits, int bytes, int seconds) {
        Mesh mesh = Mesh.of(2, plan -> plan.routes(narrow(100_000, 100, 40, loss)));

        assertThat(offer(mesh, kilobits, 1, bytes, seconds).refused).isZero();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.6, 0.8})
    void aSpellOfHeavyLossDoesNotPassForThePathsOwnEverAfter(double loss) {
        Mesh mesh = Mesh.of(2, plan -> plan.routes(narrow(1_000, 5, 40, 0)));
        mesh.simulation.time().after(1_000_000, () -> mesh.simulation.reroute(0, 1, route -> route.withLoss(loss)));
        mesh.simulation.time().after(3_000_000, () -> mesh.simulation.reroute(0, 1, route -> route.withLoss(0)));

        List<Long> sent = new ArrayList<>();
        for (long micros : List.of(10_000_000L, 15_000_000L)) {
            mesh.simulation.time().after(micros, () -> sent.add(mesh.count(A, Counter.BYTES_SENT)));
        }

        offer(mesh, 1_000, 2, 1_000, 16);

        assertThat((sent.get(1) - sent.get(0)) / (5 * 125_000.0)).isBetween(0.8, 1.3);
    }

    @Test
    void aLinkThatIsFullBothWaysCarriesAsMuchEachWay() {
        Mesh mesh = Mesh.of(2, plan -> plan.routes(narrow(1_000, 100, 40, 0)));
        for (int i = 0; i < 10_000; i++) {
            Command back = new Command("room", new PlayerId("back" + i), 1, new Arena.Write("x".repeat(500)));
            mesh.simulation.time().after(2_000L * i, () -> mesh.submit(B, back.player(), back.value()));
        }

        assertThat(offer(mesh, 1_000, 2, 500, 20).carried).isGreaterThan(0.8);
    }

    @Test
    void aBurstThatANarrowLinkTakesLongOverDoesNotHoldUpFinalityForAsLong() {
        Cluster mesh = Cluster.of(3, plan -> plan.routes(narrow(1_000, 100, 40, 0)));
        IntStream.range(0, 45)
                .forEach(i -> mesh.machine(A)
                        .submit(new Command("burst", new PlayerId("p" + i), 1, new Arena.Write("x".repeat(20_000)))));

        for (int i = 0; i < 120; i++) {
            mesh.play(B, new Arena.Mix(i));
            mesh.run(100);
        }

        assertThat(mesh.machine(B).finalState("burst").scan(Arena.NOTE)).hasSize(45);
    }

    @ParameterizedTest
    @CsvSource({"4000, 40, 100, 100000", "8000, 40, 0, 256", "20000, 120, 0, 100000"})
    void jitterANarrowWayBackOrASuddenLoadHasNothingRefused(
            int kilobits, int oneWayMillis, int jitterMillis, int backKilobits) {
        Mesh mesh = Mesh.of(
                2,
                plan -> plan.routes((from, to) -> Route.ofMicros(1_000L * oneWayMillis)
                        .withJitterMicros(1_000L * jitterMillis)
                        .ordered()
                        .through(from == A ? null : new Bottleneck(backKilobits, 100_000))));
        mesh.run(2_000);

        assertThat(offer(mesh, kilobits, 1, 1_000, 5).refused).isZero();
    }

    @Test
    void aCopyCatchesUpWithABusyWorldOverAJitteryLink() {
        Cluster mesh = Cluster.of(
                3,
                plan -> plan.routes((from, to) ->
                        Route.ofMicros(80_000).withJitterMicros(20_000).ordered()));
        mesh.machine(C).crash();

        for (int step = -150; step < 1_500 && (step <= 0 || !mesh.mirror(C).isServing()); step++) {
            if (step == 0) {
                mesh.machine(C).start();
            }
            mesh.machine(A)
                    .submit(new Command(
                            "room " + Math.floorMod(step, 100),
                            Mesh.ADA,
                            step + 151,
                            new Arena.Write(step + "x".repeat(8_000))));
            mesh.run(20);
        }

        assertThat(mesh.mirror(C).isServing()).isTrue();
    }

    @Test
    void aPathThatGrowsLongerIsNotTakenForAFullOne() {
        Mesh mesh = Mesh.of(2, plan -> plan.routes(narrow(100_000, 100, 10, 0)));
        mesh.simulation.time().after(2_000_000, () -> mesh.simulation.reroute(route -> Route.ofMicros(60_000)));

        assertThat(offer(mesh, 4_000, 1, 500, 20).carried).isGreaterThan(0.95);
    }

    @Test
    void oneRoomThatFillsALinkKeepsNoOtherOut() {
        Mesh mesh = Mesh.of(2, plan -> plan.routes(narrow(1_000, 100, 40, 0)));
        Set<Verdict> flood = EnumSet.noneOf(Verdict.class);

        for (int i = 1; i <= 300; i++) {
            Command large = new Command("flooded", new PlayerId("eve" + i), 1, new Arena.Write("x".repeat(60_000)));
            flood.add(mesh.simulation.mirror(A).submit(large));
            // At first the link is taken for a wide one, and the flood gets ahead.
            if (i > 100) {
                mesh.play(A, Mesh.ADA, new Arena.Mix(i));
            }
            mesh.run(50);
        }

        assertThat(flood).containsExactly(Verdict.ACCEPTED, Verdict.OVERLOADED);
    }

    @Test
    void aFullLinkCarriesPlaceholdersForWhatIsSuperseded() {
        Mesh mesh = Mesh.of(2, plan -> plan.routes(narrow(1_000, 100, 40, 0)));

        int refused = 0;

        // Twice what the link could carry whole.
        for (int i = 0; i < 2_500; i++) {
            refused += mesh.submit(A, Mesh.ADA, new Arena.Write(i + "x".repeat(1_000))) == Verdict.ACCEPTED ? 0 : 1;
            mesh.run(4);
        }
        mesh.expectOneHistory();

        assertThat(refused).isLessThan(250);
        assertThat(mesh.finalRows(B, Arena.NOTE)).isEqualTo(mesh.finalRows(A, Arena.NOTE));
    }

    @ParameterizedTest
    @CsvSource({"10000, 5", "10000, 80", "2000, 40", "50000, 40"})
    void aCopyOfTheWorldAddsLittleToPlayThatSharesItsLink(int kilobits, int oneWayMillis) {
        Bottleneck uplink = new Bottleneck(kilobits, 500_000);
        // C is nearer to A, and so copies from it.
        Mesh mesh = Mesh.of(
                3,
                plan -> plan.routes((from, to) -> Route.ofMicros(
                                1_000L * (oneWayMillis + (from + to == B + C ? 10 : 0)))
                        .through(from == A ? uplink : null)));
        mesh.simulation.mirror(C).wipe();
        int tiles = Math.min(60_000, 10 * kilobits);
        mesh.play(A, Mesh.ADA, new Arena.Paint(tiles, 1));
        mesh.run(5_000);
        long before = mesh.count(A, Counter.BYTES_SENT);
        mesh.witness(B).delaysMicros.clear();

        mesh.simulation.mirror(C).start();
        int millis = 0;
        for (; !mesh.mirror(C).isServing() && millis < 60_000; millis += 10) {
            mesh.play(A, Mesh.ADA, new Arena.Mix(millis));
            mesh.run(10);
        }

        List<Long> delays = mesh.witness(B).delaysMicros.stream().sorted().toList();
        assertThat(mesh.count(A, Counter.BYTES_SENT) - before).isGreaterThan(100L * tiles);
        assertThat(millis).isLessThan(20_000);
        assertThat(delays.get(delays.size() * 99 / 100) - 1_000L * oneWayMillis).isLessThan(20_000);
    }

    private static Simulation.Routes narrow(int kilobits, int queueMillis, int oneWayMillis, double loss) {
        return (from, to) -> Route.ofMicros(1_000L * oneWayMillis)
                .withLoss(loss)
                .through(new Bottleneck(kilobits, 1_000L * queueMillis));
    }

    /** Has A submit a multiple of a bandwidth in commands that nothing supersedes. What B has run by the end counts as carried. */
    private static Load offer(Mesh mesh, int kilobits, double times, int bytes, int seconds) {
        double capacityBytes = kilobits * 125.0 * seconds;
        long sentBefore = mesh.count(A, Counter.BYTES_SENT);
        int submitted = 0;
        int refused = 0;
        long pause = 0;
        long longestPause = 0;
        for (int millis = 1; millis <= 1_000 * seconds; millis++) {
            while ((double) submitted * bytes < times * capacityBytes * millis / (1_000 * seconds)) {
                Verdict verdict = mesh.submit(A, new PlayerId("p" + submitted++), new Arena.Write("x".repeat(bytes)));
                refused += verdict == Verdict.ACCEPTED ? 0 : 1;
            }
            int cuts = mesh.witness(A).cuts.size();
            mesh.run(1);
            pause = mesh.witness(A).cuts.size() > cuts ? 0 : pause + 1;
            longestPause = Math.max(longestPause, pause);
        }
        Load load = new Load(
                (double) mesh.witness(B).ranOfA * (bytes + HEADER_BYTES) / capacityBytes,
                (double) (mesh.count(A, Counter.BYTES_SENT) - sentBefore) / capacityBytes,
                longestPause,
                refused);
        mesh.expectOneHistory();
        return load;
    }
}
