package dev.mirrorwarp.sim.scenario;

import static dev.mirrorwarp.sim.scenario.Mesh.A;
import static dev.mirrorwarp.sim.scenario.Mesh.ADA;
import static dev.mirrorwarp.sim.scenario.Mesh.B;
import static dev.mirrorwarp.sim.scenario.Mesh.BO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.sim.Machine;
import dev.mirrorwarp.sim.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    @Test
    void stalledFinalityRefusesCommandsThenPausesTimersAndAllResumesOnHealing() {
        // Of three, the slow one would be evicted.
        Mesh mesh = Mesh.of(2);
        mesh.play(A, ADA, new Arena.StartTicking());
        mesh.run(1_000);

        mesh.simulation.mirror(B).setDiskLatency(Duration.ofHours(1));
        assertThat(moveFor(mesh, 4)).containsExactly(Verdict.ACCEPTED);
        moveFor(mesh, 7);
        long runs = mesh.count(A, Counter.RULE_RUNS);
        List<Integer> sizes = sizes(mesh);

        assertThat(moveFor(mesh, 60)).containsExactly(Verdict.OVERLOADED);
        assertThat(mesh.count(A, Counter.RULE_RUNS)).isEqualTo(runs);
        assertThat(sizes(mesh)).isEqualTo(sizes);

        mesh.simulation.mirror(B).setDiskLatency(Duration.ZERO);
        mesh.simulation.mirror(B).disk().sync();
        mesh.run(2_000);
        assertThat(moveFor(mesh, 1)).containsExactly(Verdict.ACCEPTED);
        mesh.expectOneHistory();
        assertThat(mesh.finalRows(B, Arena.NUMBER).get("ticks")).isCloseTo(75_000 / Arena.TICK_MILLIS, within(15L));
        assertThat(mesh.mirror(A).size()).isLessThan(sizes.get(A) / 5);
    }

    @Test
    void floodIsRefusedBeforeItIsStamped() {
        Mesh mesh = Mesh.of(2);

        int accepted = 0;
        while (accepted < 100_000 && mesh.submit(A, ADA, new Arena.Move(accepted + 1)) == Verdict.ACCEPTED) {
            accepted++;
        }

        // What the link takes in one burst, and what may wait in the room.
        assertThat(accepted).isBetween(4_096 + 2_000, 16_384);
        mesh.expectOneHistory();
        mesh.expectEverywhere(Arena.POSITION, ADA, accepted);
        mesh.play(A, ADA, new Arena.Move(0));
    }

    @Test
    void aRoomThatHasJustOverflowedStillTakesWhatOneReadOfTheSocketsBrings() {
        Mesh mesh = Mesh.of(1);
        List<Verdict> verdicts = new ArrayList<>();
        for (int count : new int[] {5_000, 1_000}) {
            mesh.simulation.mirror(A).serve((core, now) -> {
                for (int i = 0; i < count; i++) {
                    verdicts.add(core.submit(new Command("room", ADA, verdicts.size() + 1L, new Arena.Move(i)), now));
                }
            });
            mesh.run(100);
        }

        assertThat(verdicts.subList(0, 5_000)).endsWith(Verdict.OVERLOADED);
        assertThat(verdicts.subList(5_000, 6_000)).containsOnly(Verdict.ACCEPTED);
    }

    @Test
    void lastingOverloadShortensTheQueueUntilRefusalsCease() {
        Mesh mesh = Mesh.of(
                2,
                plan -> plan.routes((from, to) -> Route.ofMicros(1_000))
                        .machines(mirror -> Machine.IDEAL.withCostMicros(mirror == B ? 100 : 0)));

        // B runs 10,000 a second.
        assertThat(acceptedOf(mesh, 1_000, 20)).as("a burst").isEqualTo(20_000);
        acceptedOf(mesh, 2_500, 20);
        mesh.witness(B).delaysMicros.clear();
        assertThat(acceptedOf(mesh, 500, 20)).isBetween(4_000, 6_000);
        assertThat(Collections.max(mesh.witness(B).delaysMicros))
                .as("the short queue's delay")
                .isLessThan(500_000);

        mesh.run(2_000);
        assertThat(acceptedOf(mesh, 1_000, 20)).as("another burst").isEqualTo(20_000);
    }

    @Test
    void memoryIsFlatInSteadyPlay() {
        Mesh mesh = Mesh.of(
                2, plan -> plan.routes((from, to) -> Route.ofMicros(40_000).withLoss(0.05)));

        for (int i = 0; i < 3_000; i++) {
            mesh.play(A, ADA, new Arena.Move(i));
            mesh.play(B, BO, new Arena.Look(new PlayerId("absent" + i)));
            mesh.run(10);
            assertThat(sizes(mesh)).allMatch(size -> size < 500);
        }

        mesh.expectOneHistory();
        // Rooms drop a final cut's events in their next turn.
        mesh.run(1);
        // Ada's position, and two players' command numbers.
        assertThat(sizes(mesh)).containsOnly(3);
    }

    private static Set<Verdict> moveFor(Mesh mesh, int seconds) {
        Set<Verdict> verdicts = EnumSet.noneOf(Verdict.class);
        for (int i = 0; i < 50 * seconds; i++) {
            verdicts.add(mesh.submit(A, ADA, new Arena.Move(i)));
            mesh.run(20);
        }
        return verdicts;
    }

    private static List<Integer> sizes(Mesh mesh) {
        return mesh.simulation.mirrors().stream()
                .map(each -> each.mirror().size())
                .toList();
    }

    private static int acceptedOf(Mesh mesh, int millis, int perMilli) {
        int accepted = 0;
        for (int i = 1; i <= millis * perMilli; i++) {
            accepted += mesh.submit(A, ADA, new Arena.Mix(i)) == Verdict.ACCEPTED ? 1 : 0;
            if (i % perMilli == 0) {
                mesh.run(1);
            }
        }
        return accepted;
    }
}
