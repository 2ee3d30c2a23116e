package game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.mirrorwarp.sim.kit.TestMesh;
import dev.mirrorwarp.sim.kit.TestPlayer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RulesTest {
    private final TestMesh mesh = TestMesh.of(Rules.game());
    private final TestPlayer ada = mesh.join("ada", 0);
    private final TestPlayer bo = mesh.join("bo", 2);

    @Test
    void oneOfTwoGetsTheCoinThoughAMirrorCrashes() {
        mesh.invariant("one coin at most", state -> state.scan(Rules.COINS).size() <= 1);
        mesh.run(Duration.ofSeconds(2));
        mesh.loss(0.1);
        mesh.crash(1);

        mesh.state().scan(Rules.COINS).forEach((coin, place) -> {
            for (TestPlayer player : List.of(ada, bo)) {
                player.send(new Rules.Move(place));
                player.send(new Rules.Grab(coin));
            }
        });
        mesh.settle();

        assertEquals(List.of(1), List.copyOf(mesh.state().scan(Rules.SCORES).values()));
    }

    @Test
    void nobodyTeleports() {
        ada.send(new Rules.Move(new Rules.Point(5_000, 0)));
        mesh.settle();

        assertEquals(List.of("DENIED"), ada.refusals());
        assertEquals(Rules.START, bo.sees(Rules.POSITIONS).get(ada.id()));
    }
}
