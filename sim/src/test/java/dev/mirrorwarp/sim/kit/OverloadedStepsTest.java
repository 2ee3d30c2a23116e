package dev.mirrorwarp.sim.kit;

import static dev.mirrorwarp.sim.kit.RaceGame.COUNT;
import static dev.mirrorwarp.sim.kit.RaceGame.DISTANCE;
import static dev.mirrorwarp.sim.kit.RaceGame.GO;
import static dev.mirrorwarp.sim.kit.RaceGame.IDLE;
import static dev.mirrorwarp.sim.kit.RaceGame.JUMP;
import static dev.mirrorwarp.sim.kit.RaceGame.JUMPING;
import static dev.mirrorwarp.sim.kit.RaceGame.STICKS;
import static dev.mirrorwarp.sim.kit.RaceGame.count;
import static dev.mirrorwarp.sim.kit.RaceGame.game;
import static dev.mirrorwarp.sim.kit.RaceGame.step;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.core.node.session.SessionSettings;
import dev.mirrorwarp.core.rules.Throttle;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.sim.kit.RaceGame.Jumped;
import dev.mirrorwarp.sim.kit.RaceGame.Land;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Status;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps and inputs when a room, a mirror or the mesh has too much to do. */
class OverloadedStepsTest {

    @Test
    void costlyStepsSlowOnlyTheirRoomAndLoseNoTap() {
        Simulation[] running = {null};
        Game game = Game.builder("race")
                .table(COUNT)
                .table(JUMPING)
                .show(DISTANCE, Audience.room())
                .effect(Jumped.class)
                .timer(Land.class, (land, world) -> count("landings", world))
                .onJoin(world -> world.put(DISTANCE, world.player(), 0.0))
                .step(60, STICKS, world -> {
                    running[0].mirrors().forEach(mirror -> mirror.spend(ofMillis(40)));
                    step(world);
                })
                .build();
        Simulation simulation = Simulation.of(game, List.of("a", "b", "c")).build();
        running[0] = simulation;
        SimulatedPlayer ada = seatIn(simulation);
        simulation.run(ofSeconds(20));
        for (int tap = 0; tap < 10; tap++) {
            ada.setInput(JUMP);
            ada.setInput(IDLE);
            simulation.run(ofMillis(700));
        }
        simulation.run(ofSeconds(3));

        Mirror home = simulation.mirror(0).mirror();
        assertThat(ada.player().status()).isEqualTo(Status.PLAYING);
        assertThat(home.gameMicros() - Cuts.micros(home.lastFinal().number())).isLessThan(2_000_000);
        assertThat(simulation.mirror(0).finalState("hall").get(COUNT, "landings"))
                .isEqualTo(10);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 7, 20})
    void aClientHearsFromItsHomeFourTimesASecondAtAnyRateAndWhenSlowed(int stepsPerSecond) {
        Simulation simulation =
                Simulation.of(game(stepsPerSecond).build(), List.of("a")).build();
        SimulatedPlayer ada = seatIn(simulation);
        List<Long> heardMicros = new ArrayList<>();
        ada.tap(message -> {
            if (ServerMessage.decode(message) instanceof ServerMessage.Update) {
                heardMicros.add(simulation.time().micros());
            }
        });

        for (int slowing = 1; slowing <= 10; slowing++) {
            simulation.mirror(0).submit(new Command("hall", new PlayerId("a"), slowing, new Throttle.Begin(600_000)));
            simulation.run(ofMillis(5_013));
        }

        assertThat(IntStream.range(1, heardMicros.size()).mapToLong(i -> heardMicros.get(i) - heardMicros.get(i - 1)))
                .isNotEmpty()
                .allMatch(micros -> micros <= ServerMessage.HEARTBEAT_MICROS + SessionSettings.DEFAULT.updateMicros());
    }

    @Test
    void ofTheTapsThatAnOverloadedMeshHoldsBackOnlyTheFreshArePlayed() {
        Simulation simulation = Simulation.of(game().build(), List.of("a")).build();
        SimulatedPlayer ada = seatIn(simulation);
        ada.setInput(JUMP);
        simulation.mirror(0).setDiskLatency(ofSeconds(9));
        simulation.run(ofSeconds(6));

        for (int tap = 0; tap < 10; tap++) {
            ada.setInput(JUMP);
            ada.setInput(IDLE);
            simulation.run(ofMillis(100));
        }
        simulation.run(ofMillis(1_200));
        ada.setInput(JUMP);
        ada.setInput(GO);
        simulation.run(ofMillis(300));
        simulation.mirror(0).setDiskLatency(Duration.ZERO);
        simulation.run(ofSeconds(3));

        State hall = simulation.mirror(0).finalState("hall");
        assertThat(hall.get(COUNT, "landings")).isEqualTo(2);
        assertThat(hall.get(STICKS, new PlayerId("ada"))).isEqualTo(GO);
    }

    private static SimulatedPlayer seatIn(Simulation simulation) {
        assertThat(simulation.runUntilInSync(ofSeconds(20))).isTrue();
        SimulatedPlayer ada = simulation.player(Plan.at("a").room("hall").token("ada"), mirror -> 5_000);
        simulation.run(ofSeconds(2));
        return ada;
    }
}
