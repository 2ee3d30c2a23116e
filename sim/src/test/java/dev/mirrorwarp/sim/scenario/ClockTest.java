package dev.mirrorwarp.sim.scenario;

import static dev.mirrorwarp.sim.scenario.Mesh.A;
import static dev.mirrorwarp.sim.scenario.Mesh.ADA;
import static dev.mirrorwarp.sim.scenario.Mesh.B;
import static dev.mirrorwarp.sim.scenario.Mesh.BO;
import static dev.mirrorwarp.sim.scenario.Mesh.C;
import static dev.mirrorwarp.sim.scenario.Mesh.CY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Settings;
import dev.mirrorwarp.core.room.shedding.Shedding;
import dev.mirrorwarp.sim.Machine;
import dev.mirrorwarp.sim.Route;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClockTest {
    @Test
    void skewedAndDriftingClocksConvergeAndNeverStepBack() {
        List<Machine> machines =
                List.of(new Machine(800_000, 200e-6, 0), new Machine(0, -200e-6, 0), new Machine(3_600_000_000L, 0, 0));
        Mesh mesh = Mesh.of(
                3,
                plan -> plan.machines(machines::get)
                        .routes((from, to) ->
                                Route.ofMicros(60_000).withJitterMicros(10_000).withLoss(0.05)));

        // Left alone, two of the clocks would part by 48 ms in this time.
        List<Long> before = gameTimes(mesh);
        for (int i = 0; i < 1_200; i++) {
            mesh.run(100);
            List<Long> now = gameTimes(mesh);
            assertThat(spread(now)).isLessThan(6_000);
            for (int mirror = 0; mirror < 3; mirror++) {
                assertThat(now.get(mirror) - before.get(mirror)).isBetween(94_000L, 106_000L);
            }
            before = now;
        }
    }

    @ParameterizedTest(name = "{1} of {0} mirrors")
    @CsvSource({"1, 1", "2, 1", "3, 1", "3, 3"})
    void stepsBackFiveSecondsAndForwardAnHourFireNoBurstOfTimers(int size, int stepped) {
        Mesh mesh = Mesh.of(size, plan -> plan.settings(mirror -> Settings.DEFAULT.with(Shedding.IlaRio.PUBLISHED)));
        mesh.play(A, ADA, new Arena.StartTicking());

        for (Duration step : List.of(Duration.ofSeconds(-5), Duration.ofHours(1))) {
            mesh.simulation.mirrors().subList(0, stepped).forEach(mirror -> mirror.stepClock(step));
            mesh.playConflicts(60, 50);
        }

        mesh.expectOneHistory();
        for (int mirror = 0; mirror < size; mirror++) {
            assertThat(mesh.finalRows(mirror, Arena.NUMBER).get("ticks"))
                    .isCloseTo(6_000 / Arena.TICK_MILLIS, within(15L));
            assertThat(mesh.count(mirror, Counter.CLOCK_JUMPS)).isEqualTo(mirror < stepped ? 2 : 0);
            assertThat(mesh.count(mirror, Counter.SHED)).isZero();
            assertThat(mesh.count(mirror, Counter.LATE)).isZero();
        }
    }

    @Test
    void stampOverASecondAheadIsHeldUnrunAndUnadopted() {
        Mesh mesh = Mesh.of(3);
        // Each step alone could be a busy machine, so C takes them for time that has passed.
        for (int i = 0; i < 4; i++) {
            mesh.simulation.mirror(C).stepClock(Duration.ofMillis(900));
            mesh.run(100);
        }
        long start = gameTimes(mesh).get(A);
        assertThat(gameTimes(mesh).get(C) - start).isGreaterThan(3_000_000);

        mesh.play(C, CY, new Arena.Mix(2));
        mesh.run(1_000);

        assertThat(mesh.count(A, Counter.HELD)).isEqualTo(1);
        assertThat(mesh.count(A, Counter.RULE_RUNS)).isZero();
        assertThat(gameTimes(mesh).get(A) - start).isCloseTo(1_000_000, within(5_000L));

        mesh.play(A, ADA, new Arena.Mix(1));
        mesh.expectOneHistory();
        mesh.expectEverywhere(Arena.NUMBER, "mix", Arena.mix(1, 2));
    }

    @Test
    void clockThatRanAheadSlewsBackAndMovesNobody() {
        Mesh mesh = Mesh.of(3);
        long start = gameTimes(mesh).get(A);

        mesh.simulation.mirror(C).stepClock(Duration.ofMillis(500));
        long last = 0;
        for (int i = 0; i < 150; i++) {
            mesh.run(100);
            assertThat(gameTimes(mesh).get(C) - last).isGreaterThan(94_000);
            last = gameTimes(mesh).get(C);
        }

        assertThat(spread(gameTimes(mesh))).isLessThan(2_000);
        assertThat(gameTimes(mesh).get(A) - start).isCloseTo(15_000_000, within(2_000L));
    }

    @Test
    void reactionIsStampedAfterWhatItsPlayerSaw() {
        Mesh mesh = Mesh.of(3);
        mesh.simulation.mirror(C).stepClock(Duration.ofMillis(500));

        mesh.play(C, CY, new Arena.Move(7));
        mesh.run(50);
        mesh.play(B, BO, new Arena.Look(CY));

        mesh.expectOneHistory();
        assertThat(mesh.witness(B).finalEffects()).containsExactly(new Arena.Saw(7));
    }

    @Test
    void mirrorSleepsWhileItsClockCatchesUpWithAnAdoptedStamp() {
        Mesh mesh = Mesh.of(3);
        // C stamps an event just short of a cut, where B's game time then stands still.
        long now = gameTimes(mesh).get(C);
        long stamp = Cuts.micros(Cuts.reachedAt(now) + 4) - 10;
        mesh.simulation.mirror(C).stepClock(Duration.ofNanos(1_000 * (stamp - now)));
        mesh.play(C, CY, new Arena.Move(1));

        int[] steps = {0};
        mesh.simulation.runUntil(() -> ++steps[0] < 0, Duration.ofMillis(500));

        assertThat(mesh.mirror(B).gameMicros()).isCloseTo(stamp, within(9L));
        assertThat(steps[0]).isLessThan(1_000);
    }

    @Test
    void waitForTheMeshIsNotGameTime() {
        Mesh mesh = Mesh.starting(3, plan -> plan);
        mesh.simulation.reroute(route -> route.withLoss(1));
        mesh.run(120_000);
        assertThat(mesh.submit(A, ADA, new Arena.Move(1))).isEqualTo(Verdict.STARTING);

        mesh.heal();
        mesh.runUntilInSync();

        assertThat(gameTimes(mesh)).allMatch(micros -> micros < 1_000_000);
        mesh.play(A, ADA, new Arena.Move(1));
        mesh.expectOneHistory();
    }

    /** A mirror reads its clock when it is handed anything, even an empty datagram. */
    private static List<Long> gameTimes(Mesh mesh) {
        mesh.simulation.mirrors().forEach(mirror -> mirror.receive(new byte[0]));
        return mesh.simulation.mirrors().stream()
                .map(mirror -> mirror.mirror().gameMicros())
                .toList();
    }

    private static long spread(List<Long> values) {
        return Collections.max(values) - Collections.min(values);
    }
}
