package dev.mirrorwarp.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.arena.Arena.Pose;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.wire.client.Plan;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bo steps out of the line of fire, and Ada, 50 ms from their mirror, shoots where she last saw him. */
class LagCompensationTest {
    private final Simulation simulation =
            Simulation.of(Arena.game(), List.of("milan")).build();

    @ParameterizedTest(name = "a shot {0} ms later that claims to see {1} ms back leaves {2} health")
    @CsvSource({"100, 250, 80", "100, 0, 100", "1000, 1150, 100"})
    void aShotIsJudgedByWhatTheShooterSawAMomentAgo(long waitMillis, long lookBackMillis, int health) {
        SimulatedPlayer ada = enter("ada");
        SimulatedPlayer bo = enter("bo");
        walk(ada, new Point(70, placeOf(ada).y()), new Point(70, 70));
        walk(bo, new Point(70, placeOf(bo).y()), new Point(70, 70), new Point(300, 70));

        bo.send(new Arena.Move(new Pose(new Point(300, 110), 0)));
        run(50 + waitMillis);
        long nowMillis = ada.player().gameMicros(ada.clockMicros()) / 1_000;
        ada.send(new Weapons.Shoot(0, nowMillis - lookBackMillis, Optional.empty()));
        run(500);

        assertThat(bo.player().view().scan(Arena.FIGHTERS).get(Match.BO).health())
                .isEqualTo(health);
    }

    private SimulatedPlayer enter(String name) {
        SimulatedPlayer player = simulation.player(Plan.at("milan").room("room").token(name), mirror -> 50_000);
        run(2_000);
        player.send(new Arena.Enter(new Arena.Profile(name, 0)));
        run(500);
        return player;
    }

    private void walk(SimulatedPlayer player, Point... path) {
        for (Point step : Match.steps(placeOf(player), path)) {
            player.send(new Arena.Move(new Pose(step, 0)));
            run(100);
        }
        run(1_000);
    }

    private Point placeOf(SimulatedPlayer player) {
        return player.player()
                .view()
                .scan(Arena.POSES)
                .get(player.player().welcome().orElseThrow().player())
                .at();
    }

    private void run(long millis) {
        simulation.run(Duration.ofMillis(millis));
    }
}
