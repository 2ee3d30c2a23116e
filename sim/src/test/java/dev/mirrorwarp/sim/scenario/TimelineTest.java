package dev.mirrorwarp.sim.scenario;

import static dev.mirrorwarp.sim.scenario.Mesh.A;
import static dev.mirrorwarp.sim.scenario.Mesh.ADA;
import static dev.mirrorwarp.sim.scenario.Mesh.B;
import static dev.mirrorwarp.sim.scenario.Mesh.BO;
import static dev.mirrorwarp.sim.scenario.Mesh.C;
import static dev.mirrorwarp.sim.scenario.Mesh.CY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.health.Counter;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineTest {
    @Test
    void lateConflictAtTheLimitOfHistoryGivesTheInOrderResult() {
        Mesh mesh = Mesh.of(3);
        // Heartbeats get through, so nobody is evicted.
        mesh.simulation.tap((from, to, datagram) -> from != C || to != A || datagram.length < 500);
        mesh.play(C, CY, new Arena.Write("x".repeat(500)));
        mesh.play(C, CY, new Arena.Mix(1));
        mesh.run(10);

        long expected = 1;
        for (int n = 2; n < 1_000 && mesh.submit(A, ADA, new Arena.Mix(n)) == Verdict.ACCEPTED; n++) {
            expected = Arena.mix(expected, n);
            mesh.run(10);
        }
        mesh.run(20_000);
        mesh.simulation.tap((from, to, datagram) -> true);

        mesh.expectOneHistory();
        mesh.expectEverywhere(Arena.NUMBER, "mix", expected);
        assertThat(mesh.count(A, Counter.ROLLBACKS)).isEqualTo(1);
        assertThat(mesh.count(A, Counter.RERUNS)).isGreaterThan(400);
    }

    @Test
    void spawnsRedoneOnOneMirrorHaveTheSameIdsAndScanOrderEverywhere() {
        Mesh mesh = Mesh.of(3);
        mesh.cut(C, A);
        mesh.play(C, CY, new Arena.Mix(2));
        mesh.run(100);

        mesh.play(A, ADA, new Arena.Spawn());
        mesh.play(A, ADA, new Arena.Spawn());
        mesh.play(A, ADA, new Arena.Census());
        mesh.run(100);
        mesh.heal();

        mesh.expectOneHistory();
        assertThat(mesh.count(A, Counter.RERUNS)).isEqualTo(3);
        assertThat(mesh.count(B, Counter.RERUNS)).isZero();
        List<Id> guessed = ((Arena.Counted) mesh.witness(A).retracted.get(0)).monsters();
        List<Id> monsters = ((Arena.Counted) mesh.witness(B).finalEffects().get(0)).monsters();
        assertThat(guessed).hasSize(2);
        assertThat(monsters).hasSize(6).isSorted().containsAll(guessed);
        assertThat(mesh.finalRows(A, Arena.MONSTER).keySet()).containsExactlyElementsOf(monsters);
    }

    @Test
    void constantConflictsRaiseNoAlarmAndOneCorruptionIsNamedAndRepaired() {
        Game corrupt = Arena.builder((before, n) -> Arena.mix(before, n) + (n == -1 ? 1 : 0))
                .build();
        Mesh mesh = Mesh.of(3, plan -> plan.games(mirror -> mirror == C ? corrupt : Arena.GAME));

        long expected = mesh.playConflicts(600, 5);
        mesh.expectOneHistory();
        mesh.expectEverywhere(Arena.NUMBER, "mix", expected);
        assertThat(mesh.count(A, Counter.RERUNS)).isGreaterThan(600);

        mesh.play(A, ADA, new Arena.Mix(-1));
        mesh.run(1_000);

        String difference = ": key mix of table number in room \"room\"";
        assertThat(mesh.witness(A).divergedPeers).containsExactly("C" + difference);
        assertThat(mesh.witness(B).divergedPeers).containsExactly("C" + difference);
        assertThat(mesh.witness(C).divergedPeers).containsExactlyInAnyOrder("A" + difference, "B" + difference);
        mesh.run(1_000);
        mesh.runUntilInSync();
        assertThat(mesh.simulation.mirror(C).finalState("room").get(Arena.NUMBER, "mix"))
                .isEqualTo(Arena.mix(expected, -1));
    }

    @Test
    void loserOfAContestedPickupHasItsEffectRetracted() {
        Mesh mesh = Mesh.of(2);

        mesh.play(A, ADA, new Arena.Take("sword"));
        mesh.run(10);
        mesh.play(B, BO, new Arena.Take("sword"));
        assertThat(mesh.witness(B).tentative).containsExactly(new Arena.Took(BO));

        mesh.expectOneHistory();
        assertThat(mesh.witness(B).retracted).containsExactly(new Arena.Took(BO));
        assertThat(mesh.witness(A).retracted).isEmpty();
        assertThat(mesh.witness(B).finalEffects()).containsExactly(new Arena.Took(ADA));
        assertThat(mesh.witness(B).outcomes()).containsExactly(Outcome.APPLIED, Outcome.REJECTED);
    }

    @Test
    void lateEventRunsAgainOnlyWhatReadItsKeys() {
        Mesh mesh = Mesh.of(2);

        mesh.play(A, ADA, new Arena.Move(1));
        mesh.run(10);
        mesh.play(B, BO, new Arena.Look(ADA));
        mesh.play(B, BO, new Arena.Look(CY));
        mesh.play(B, BO, new Arena.Mix(1));

        mesh.expectOneHistory();
        assertThat(mesh.count(B, Counter.RERUNS)).isEqualTo(1);
        assertThat(mesh.witness(B).finalEffects()).containsExactly(new Arena.Saw(1), new Arena.Saw(0));
    }
}
