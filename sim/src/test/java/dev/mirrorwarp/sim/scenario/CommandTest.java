package dev.mirrorwarp.sim.scenario;

import static dev.mirrorwarp.sim.scenario.Mesh.A;
import static dev.mirrorwarp.sim.scenario.Mesh.ADA;
import static dev.mirrorwarp.sim.scenario.Mesh.B;
import static dev.mirrorwarp.sim.scenario.Mesh.BO;
import static dev.mirrorwarp.sim.scenario.Mesh.C;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Verdict;
import org.junit.jupiter.api.Test;

class CommandTest {
    @Test
    void checkSeesTheTimeSinceThePlayersLastAcceptedCommand() {
        Mesh mesh = Mesh.of(2);
        mesh.play(A, ADA, new Arena.Dash(1));

        mesh.run(300);
        assertThat(mesh.submit(A, ADA, new Arena.Dash(2))).isEqualTo(Verdict.DENIED);
        mesh.play(A, ADA, new Arena.Move(3));
        mesh.play(A, BO, new Arena.Dash(4));
        mesh.run(300);
        mesh.play(A, ADA, new Arena.Dash(5));

        mesh.expectOneHistory();
        mesh.expectEverywhere(Arena.POSITION, ADA, 5);
    }

    @Test
    void checkThatThrowsDeniesAndIsReported() {
        Mesh mesh = Mesh.of(2);

        assertThat(mesh.submit(A, ADA, new Arena.Dash(-1))).isEqualTo(Verdict.DENIED);

        assertThat(mesh.witness(A).failedChecks)
                .extracting(Exception::getMessage)
                .containsExactly("off the map");
        mesh.play(A, ADA, new Arena.Dash(1));
        mesh.expectOneHistory();
    }

    @Test
    void guardKeepsAMoveInFlightFromUndoingARespawn() {
        Mesh mesh = Mesh.of(2);

        mesh.play(B, BO, new Arena.Respawn(ADA));
        mesh.run(10);
        mesh.play(A, ADA, new Arena.Move(7));
        mesh.run(50);
        mesh.play(A, ADA, new Arena.Look(ADA));
        mesh.play(A, ADA, new Arena.Move(8));

        mesh.expectOneHistory();
        assertThat(mesh.witness(A).outcomes())
                .containsExactly(Outcome.APPLIED, Outcome.VOIDED, Outcome.APPLIED, Outcome.APPLIED);
        assertThat(mesh.witness(A).finalEffects()).containsExactly(new Arena.Saw(0));
        mesh.expectEverywhere(Arena.POSITION, ADA, 8);
    }

    @Test
    void commandResentToAnotherHomeAppliesOnce() {
        Mesh mesh = Mesh.of(3);

        mesh.submit(A, ADA, 1, new Arena.Mix(5));
        mesh.run(10);
        mesh.submit(B, ADA, 1, new Arena.Mix(5));
        mesh.submit(B, ADA, 2, new Arena.Mix(6));
        mesh.run(2_000);
        mesh.submit(C, ADA, 1, new Arena.Mix(5));

        mesh.expectOneHistory();
        mesh.expectEverywhere(Arena.NUMBER, "mix", Arena.mix(5, 6));
        assertThat(mesh.witness(B).outcomes())
                .containsExactly(Outcome.APPLIED, Outcome.DUPLICATE, Outcome.APPLIED, Outcome.DUPLICATE);
    }

    @Test
    void ruleThatThrowsChangesNothingOnAnyMirror() {
        Game game = Arena.builder((before, n) -> before + 12 / n).build();
        Mesh mesh = Mesh.of(2, plan -> plan.games(mirror -> game));

        mesh.play(A, ADA, new Arena.Mix(4));
        mesh.play(A, ADA, new Arena.Mix(0));

        mesh.expectOneHistory();
        mesh.expectEverywhere(Arena.NUMBER, "mix", 3L);
        assertThat(mesh.witness(B).outcomes()).containsExactly(Outcome.APPLIED, Outcome.FAILED);
    }

    @Test
    void anErrorOnOneMirrorFailsTheEventOnAll() {
        Error error = new OutOfMemoryError("on B alone");
        Game starved = Arena.builder((before, n) -> {
                    throw error;
                })
                .build();
        Mesh mesh = Mesh.of(2, plan -> plan.games(mirror -> mirror == B ? starved : Arena.GAME));

        mesh.play(A, ADA, new Arena.Mix(1));

        mesh.run(3_000);
        assertThat(mesh.witnesses).allSatisfy(witness -> {
            assertThat(witness.outcomes()).containsExactly(Outcome.FAILED);
            assertThat(witness.divergedPeers).isEmpty();
        });
        mesh.play(B, BO, new Arena.Move(1));
        mesh.expectOneHistory();
    }
}
