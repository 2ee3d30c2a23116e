package dev.mirrorwarp.sim.scenario;

import static dev.mirrorwarp.sim.scenario.Mesh.A;
import static dev.mirrorwarp.sim.scenario.Mesh.ADA;
import static dev.mirrorwarp.sim.scenario.Mesh.B;
import static dev.mirrorwarp.sim.scenario.Mesh.BO;
import static dev.mirrorwarp.sim.scenario.Mesh.C;
import static dev.mirrorwarp.sim.scenario.Mesh.CY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.sim.Machine;
import dev.mirrorwarp.sim.Route;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkTest {
    @Test
    void longLossyLinkKeepsItsThroughput() {
        Mesh mesh = Mesh.of(
                2, plan -> plan.routes((from, to) -> Route.ofMicros(125_000).withLoss(0.1)));

        // Each is an overwrite of its own key, so only a NACK can repair it.
        for (int i = 0; i < 2_000; i++) {
            mesh.play(A, new PlayerId("p" + i), new Arena.Move(i));
            mesh.run(2);
        }
        mesh.expectOneHistory();

        // A round trip for each of 200 gaps in turn would take 50 s.
        assertThat(mesh.witness(B).delaysMicros).hasSize(2_000).allMatch(micros -> micros < 1_500_000);
        assertThat(mesh.count(A, Counter.RETRANSMITS)).isBetween(150L, 300L);
    }

    @Test
    void allGapsAreAskedForTogether() {
        Mesh mesh = Mesh.of(2, plan -> plan.routes((from, to) -> Route.ofMicros(125_000)));

        mesh.cut(B, A);
        for (int i = 0; i < 40; i++) {
            boolean lost = i % 2 == 0;
            mesh.simulation.reroute(A, B, route -> route.withLoss(lost ? 1 : 0));
            mesh.play(A, new PlayerId("p" + i), new Arena.Move(i));
            mesh.run(2);
        }
        mesh.run(200);
        mesh.heal();

        mesh.runUntil(() -> mesh.count(A, Counter.RETRANSMITS) > 0);
        assertThat(mesh.count(A, Counter.RETRANSMITS)).isEqualTo(20);
        mesh.expectOneHistory();
        assertThat(mesh.count(A, Counter.RETRANSMITS)).isEqualTo(20);
    }

    @Test
    void burstOfLossCostsOneNackAndOneResendOfEachEvent() {
        Mesh mesh = Mesh.of(2);

        mesh.cut(A, B);
        for (int i = 0; i < 100; i++) {
            if (i == 50) {
                mesh.heal();
            }
            mesh.play(A, ADA, new Arena.Mix(i));
            mesh.run(2);
        }

        mesh.expectOneHistory();
        assertThat(mesh.count(B, Counter.NACKS)).isEqualTo(1);
        assertThat(mesh.count(A, Counter.RETRANSMITS)).isEqualTo(50);
    }

    @Test
    void unansweredNackIsRepeatedOnceInARoundTrip() {
        Mesh mesh = Mesh.of(2);
        mesh.cut(A, B);
        mesh.play(A, ADA, new Arena.Move(1));
        mesh.run(1);
        mesh.heal();

        mesh.cut(B, A);
        mesh.runUntil(() -> mesh.count(B, Counter.NACKS) == 1);
        mesh.run(10 * 80);

        assertThat(mesh.count(B, Counter.NACKS)).isBetween(7L, 11L);
    }

    @Test
    void lossOfTheLastEventAndTheNextHeartbeatShows() {
        Mesh mesh = Mesh.of(3);

        mesh.cut(A, B);
        mesh.play(A, ADA, new Arena.Move(7));
        mesh.run(120);
        mesh.heal();

        mesh.expectOneHistory();
        mesh.expectEverywhere(Arena.POSITION, ADA, 7);
        assertThat(mesh.count(A, Counter.RETRANSMITS)).isEqualTo(1);
    }

    @Test
    void largestEventCrossesALossyPathThatDropsLargeDatagrams() {
        Mesh mesh = Mesh.of(
                3,
                plan -> plan.routes((from, to) ->
                        Route.ofMicros(40_000).withJitterMicros(5_000).withLoss(0.2)));
        List<Integer> sizes = new ArrayList<>();
        mesh.simulation.tap((from, to, datagram) -> sizes.add(datagram.length) && datagram.length <= 1_200);
        // Three bytes hold the text's length.
        String largest = "é".repeat(1_000) + "x".repeat(Command.MAX_BYTES - 2_000 - 3);

        assertThat(mesh.submit(A, ADA, new Arena.Write(largest + "x"))).isEqualTo(Verdict.TOO_LARGE);
        mesh.play(A, ADA, new Arena.Write(largest));

        mesh.expectOneHistory();
        mesh.expectEverywhere(Arena.NOTE, ADA, largest);
        assertThat(Collections.max(sizes)).isBetween(1_000, 1_200);
    }

    @Test
    void eventsOfEverySizeAroundADatagramsArrive() {
        Mesh mesh = Mesh.of(2);
        mesh.simulation.tap((from, to, datagram) -> datagram.length <= 1_200);

        for (int size = 950; size < 1_250; size++) {
            mesh.play(A, new PlayerId("p" + size), new Arena.Write("x".repeat(size)));
            mesh.run(1);
        }

        mesh.expectOneHistory();
        assertThat(mesh.finalRows(B, Arena.NOTE)).hasSize(300);
        assertThat(mesh.count(B, Counter.NACKS)).isZero();
    }

    @Test
    void overwriteOfVeryManyKeysCostsOnlyItsCommand() {
        Mesh mesh = Mesh.of(2);
        mesh.runIntoNextCut();
        long before = mesh.count(A, Counter.BYTES_SENT);

        mesh.play(A, ADA, new Arena.Paint(12_000, 1));
        mesh.play(A, ADA, new Arena.Paint(12_000, 2));

        mesh.expectOneHistory();
        assertThat(mesh.finalRows(B, Arena.TILE).values()).hasSize(12_000).containsOnly(2);
        assertThat(mesh.count(A, Counter.BYTES_SENT) - before).isLessThan(2_000);
    }

    @Test
    void idlePlayerMovesAfterCountersHavePassed16And32Bits() {
        Mesh mesh = Mesh.of(2, plan -> plan.machines(mirror -> new Machine((1L << 32) - 3_000_000, 0, 0)));
        mesh.submit(A, ADA, 1, new Arena.Move(1));

        for (int i = 0; i < 70_000; i++) {
            mesh.play(A, BO, new Arena.Move(i));
            if (i % 14 == 0) {
                mesh.run(1);
            }
        }
        mesh.submit(A, ADA, (1L << 32) + 1, new Arena.Move(2));

        mesh.expectOneHistory();
        mesh.expectEverywhere(Arena.POSITION, ADA, 2);
        assertThat(mesh.count(A, Counter.DATAGRAMS_SENT))
                .as("past the replay window")
                .isGreaterThan(4_096);
        assertThat(mesh.count(B, Counter.DROPPED_REPLAYED)).isZero();
    }

    @Test
    void promiseNeverOvertakesAQueuedEvent() {
        // A is busy until after the cut, and then has more to send than one packet holds.
        Mesh mesh = Mesh.of(2, plan -> plan.machines(mirror -> Machine.IDEAL.withCostMicros(mirror == A ? 50_000 : 0)));
        mesh.runIntoNextCut();
        for (int i = 0; i < 10; i++) {
            mesh.play(A, new PlayerId("p" + i), new Arena.Write("x".repeat(900)));
        }

        // Only the first packet arrives. If it promised A's present time, B would settle the cut without the rest.
        int[] sent = {0};
        mesh.simulation.tap((from, to, datagram) -> from != A || sent[0]++ == 0);
        mesh.run(1_000);
        assertThat(mesh.witness(B).delaysMicros).hasSize(1);
        mesh.simulation.tap((from, to, datagram) -> true);

        mesh.expectOneHistory();
        assertThat(mesh.finalRows(B, Arena.NOTE)).hasSize(10);
    }

    @Test
    void lostSupersededEventIsNeverRepaired() {
        Mesh mesh = meshWhereBHasLostAMove();

        mesh.play(A, ADA, new Arena.Move(2));

        mesh.expectOneHistory();
        assertThat(mesh.witness(B).outcomes()).containsExactly(Outcome.SKIPPED, Outcome.APPLIED);
        assertThat(mesh.count(B, Counter.NACKS)).isZero();
        assertThat(mesh.count(A, Counter.RETRANSMITS)).isZero();
    }

    @Test
    void requestForASupersededEventGetsItsPlaceholder() {
        Mesh mesh = meshWhereBHasLostAMove();
        mesh.cut(A, B);
        mesh.play(A, ADA, new Arena.Move(2));
        mesh.run(1);
        mesh.heal();

        // This one carries the second move's placeholder, but not the first's.
        mesh.play(A, ADA, new Arena.Move(3));

        mesh.expectOneHistory();
        assertThat(mesh.witness(B).outcomes()).containsExactly(Outcome.SKIPPED, Outcome.SKIPPED, Outcome.APPLIED);
        assertThat(mesh.count(A, Counter.REPAIRS_FORGONE)).isEqualTo(1);
        assertThat(mesh.count(A, Counter.RETRANSMITS)).isZero();
    }

    @Test
    void lostSupersededEventIsFetchedIfAThirdMirrorsEventReadsIt() {
        Mesh mesh = meshWhereBHasLostAMove();

        mesh.play(C, CY, new Arena.Look(ADA));
        mesh.run(10);
        mesh.play(A, ADA, new Arena.Move(2));

        mesh.expectOneHistory();
        assertThat(mesh.witness(B).finalEffects()).containsExactly(new Arena.Saw(1));
        assertThat(mesh.count(A, Counter.RETRANSMITS)).isEqualTo(1);
    }

    @Test
    void nothingIsSupersededAcrossACut() {
        Mesh mesh = meshWhereBHasLostAMove();
        mesh.cut(A, B);
        mesh.runIntoNextCut();
        mesh.heal();

        mesh.play(A, ADA, new Arena.Move(2));

        mesh.expectOneHistory();
        assertThat(mesh.witness(B).outcomes()).containsExactly(Outcome.APPLIED, Outcome.APPLIED);
    }

    @Test
    void shotsOnALossyLinkDoNotWaitForANack() {
        Mesh mesh = meshThatShoots(0.1);

        assertThat(mesh.count(A, Counter.REPEATS)).isPositive();
        // A repair would come 120 ms after the stamp at the earliest.
        assertThat(mesh.witness(B).delaysMicros)
                .filteredOn(micros -> micros > 65_000)
                .hasSizeLessThan(3);
    }

    @Test
    void nothingIsRepeatedOnACleanLink() {
        assertThat(meshThatShoots(0).count(A, Counter.REPEATS)).isZero();
    }

    private static Mesh meshThatShoots(double loss) {
        Mesh mesh = Mesh.of(
                2, plan -> plan.routes((from, to) -> Route.ofMicros(40_000).withLoss(loss)));
        mesh.run(5_000);
        for (int i = 0; i < 500; i++) {
            mesh.play(A, ADA, new Arena.Look(BO));
            mesh.run(20);
        }
        mesh.expectOneHistory();
        return mesh;
    }

    private static Mesh meshWhereBHasLostAMove() {
        Mesh mesh = Mesh.of(3);
        mesh.runIntoNextCut();
        mesh.cut(A, B);
        mesh.play(A, ADA, new Arena.Move(1));
        mesh.run(10);
        mesh.heal();
        return mesh;
    }
}
