package dev.mirrorwarp.sim.scenario;

import static dev.mirrorwarp.sim.scenario.Mesh.A;
import static dev.mirrorwarp.sim.scenario.Mesh.ADA;
import static dev.mirrorwarp.sim.scenario.Mesh.B;
import static dev.mirrorwarp.sim.scenario.Mesh.C;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Receipts;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Command;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PackingTest {
    @Test
    void packedMovesKeepTheirReceipts() {
        Mesh mesh = Mesh.of(2);
        mesh.runIntoNextCut();

        for (int x = 1; x <= 100; x++) {
            mesh.play(A, ADA, new Arena.Move(x));
        }
        mesh.expectOneHistory();

        for (int mirror : List.of(A, B)) {
            Receipts receipts = mesh.witness(mirror).cuts.stream()
                    .map(Cut::receipts)
                    .filter(each -> !each.isEmpty())
                    .findFirst()
                    .orElseThrow();
            assertThat(receipts.notable()).hasSizeLessThan(2);
            assertThat(receipts)
                    .extracting(Cut.Receipt::previousNumber)
                    .isEqualTo(LongStream.range(0, 100).boxed().toList());
        }
        assertThat(mesh.witness(A).outcomes()).containsOnly(Outcome.APPLIED);
        // A room counts what it skipped in its next turn.
        mesh.run(1);
        assertThat(mesh.count(B, Counter.SKIPPED))
                .isPositive()
                .isEqualTo(Collections.frequency(mesh.witness(B).outcomes(), Outcome.SKIPPED));
    }

    @Test
    void packedMovesAreVoidedWhenTheRespawnBeforeThemIsWithdrawn() {
        Cluster mesh = Cluster.of(3);
        mesh.commit(A, new Arena.Move(1));

        mesh.block((from, to) -> from == C && to == B);
        mesh.play(C, new Arena.Respawn(mesh.playerAt(A)));
        mesh.run(50);
        mesh.play(A, new Arena.Move(2));
        mesh.play(A, new Arena.Move(3));
        // All three have run on A, and no cut with them can become final.
        mesh.run(600);
        mesh.machine(C).crash();

        mesh.expectEverywhere(Arena.POSITION, mesh.playerAt(A), 1);
    }

    @Test
    void skippedMoveComesBackWhenTheMoveThatReplacedItIsWithdrawn() {
        Cluster mesh = Cluster.of(3);
        PlayerId player = mesh.playerAt(B);
        mesh.commit(B, new Arena.Move(1));
        mesh.runUntil(() -> mesh.mirror(B).gameMicros() % Cuts.INTERVAL_MICROS < 20_000);

        mesh.block((from, to) -> from == C && to == B);
        mesh.play(B, new Arena.Move(2));
        mesh.play(B, new Arena.Move(3));
        mesh.run(5);
        mesh.machine(C).submit(new Command("room", player, 1_000, new Arena.Move(4)));
        mesh.run(600);
        mesh.machine(C).crash();

        mesh.expectEverywhere(Arena.POSITION, player, 3);
    }
}
