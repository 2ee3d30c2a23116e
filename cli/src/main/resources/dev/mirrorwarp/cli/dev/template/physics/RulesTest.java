package game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.mirrorwarp.sim.kit.TestMesh;
import dev.mirrorwarp.sim.kit.TestPlayer;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RulesTest {
    private final TestMesh mesh = TestMesh.of(Rules.game());
    private final TestPlayer ada = mesh.join("ada", 0);
    private final TestPlayer bo = mesh.join("bo", 2);

    @Test
    void bumpingARivalOffScoresThoughAMirrorCrashes() {
        mesh.settle();
        mesh.loss(0.1);
        mesh.crash(1);

        for (int turn = 0; turn < 200 && ada.sees(Rules.SCORES).get(ada.id()) == null; turn++) {
            ada.setInput(towards(bo));
            mesh.run(Duration.ofMillis(50));
        }
        ada.setInput(Rules.RELEASED);
        mesh.settle();

        assertEquals(1, mesh.state().get(Rules.SCORES, ada.id()));
        assertTrue(bo.heard(Rules.Fell.class).contains(new Rules.Fell(bo.id())));
    }

    @Test
    void aFarRivalSeesASmallCorrection() {
        mesh.latency(Duration.ofMillis(200));
        mesh.run(Duration.ofSeconds(2));
        mesh.resetCounts();

        ada.setInput(towards(bo));
        mesh.run(Duration.ofMillis(300));

        assertFalse(bo.corrections(Rules.PUCKS).isEmpty());
        bo.corrections(Rules.PUCKS).forEach(jump -> {
            double pixels = Rules.length(jump.after().x() - jump.before().x(), jump.after().y() - jump.before().y());
            assertTrue(pixels < Rules.PUCK_RADIUS / 4, "a puck jumped by " + pixels);
        });
    }

    /** Steers Ada by what she sees. */
    private Rules.Stick towards(TestPlayer rival) {
        Rules.Puck from = ada.sees(Rules.PUCKS).get(ada.id());
        Rules.Puck to = ada.sees(Rules.PUCKS).get(rival.id());
        double distance = Rules.length(to.x() - from.x(), to.y() - from.y());
        return new Rules.Stick((to.x() - from.x()) / distance, (to.y() - from.y()) / distance);
    }
}
