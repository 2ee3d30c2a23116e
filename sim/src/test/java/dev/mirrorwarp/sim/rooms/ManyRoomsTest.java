package dev.mirrorwarp.sim.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.scheduling.Admission;
import dev.mirrorwarp.core.node.scheduling.RoomLimits;
import dev.mirrorwarp.core.rules.RoomHealth;
import dev.mirrorwarp.core.rules.Throttle;
import dev.mirrorwarp.core.store.FinalSnapshot;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rooms that are each bearable, and too much together. */
class ManyRoomsTest {
    private final RoomMesh mesh =
            new RoomMesh(RoomLimits.DEFAULT, game -> game.closeWhenEmptyFor(Duration.ofMinutes(1)));

    @ParameterizedTest
    @CsvSource({"20, 20", "100, 5", "110, 5", "300, 1"})
    void manyRoomsWhoseTimersTogetherCostTooMuchAreAllSlowed(int rooms, int costMillis) {
        IntStream.range(0, rooms).forEach(room -> mesh.play("room " + room, new Forge.Every(100, costMillis)));
        mesh.run(40_000);

        assertThat(mesh.worstLagMillis).isLessThan(Admission.MAX_FINAL_AGE_MICROS / 1_000);
        assertThat(mesh.quarantined()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"150, 1", "300, 1", "100, 2"})
    void roomsThatAreSlowedOnlyForEachOtherNeedNoEpochs(int rooms, int costMillis) {
        mesh.stepsPerTurn = 1;
        long epoch = mesh.mirror(0).view().epoch();

        IntStream.range(0, rooms).forEach(room -> mesh.play("room " + room, new Forge.Every(100, costMillis)));
        mesh.run(20_000);

        assertThat(mesh.worstLagMillis).isLessThan(Admission.MAX_FINAL_AGE_MICROS / 1_000);
        assertThat(mesh.mirror(0).counters().get(Counter.SLOWDOWNS)).isPositive();
        assertThat(mesh.mirror(0).view().epoch()).isEqualTo(epoch);
    }

    @Test
    void aThrottleSlowsTimersForAFewSecondsAndLeavesNothingBehind() {
        mesh.play("hall", new Forge.Every(100, 0));
        mesh.play("hall", new Throttle.Begin(500_000));
        mesh.run(1_000);

        assertThat(ticksOfHallIn(2_000)).isEqualTo(4);
        mesh.run(2_000);
        assertThat(ticksOfHallIn(2_000)).isEqualTo(20);
        try (FinalSnapshot world = mesh.mirror(2).snapshot()) {
            assertThat(world.rows("hall").scan(Key.TIMERS, null)).hasSize(1);
        }
        assertThat(mesh.health("hall")).isEqualTo(RoomHealth.SOUND);
    }

    @Test
    void aRoomThatComesLongAfterAnOverloadIsNotSlowed() {
        mesh.stepsPerTurn = 1;
        IntStream.range(0, 100).forEach(room -> mesh.play("room " + room, new Forge.Every(100, 2)));
        mesh.run(4_000);
        IntStream.range(0, 100).forEach(room -> mesh.play("room " + room, new Forge.Every(3_600_000, 0)));
        mesh.run(60_000);

        mesh.play("hall", new Forge.Every(100, 0));
        mesh.run(1_000);

        assertThat(ticksOfHallIn(2_000)).isEqualTo(20);
    }

    @Test
    void timersAreBackAtFullRateOnceTheOtherRoomsHaveCalmedDown() {
        mesh.stepsPerTurn = 1;
        mesh.play("hall", new Forge.Every(100, 0));
        IntStream.range(0, 100).forEach(room -> mesh.play("room " + room, new Forge.Every(100, 2)));
        mesh.run(8_000);
        assertThat(ticksOfHallIn(2_000)).isLessThan(15);

        IntStream.range(0, 100).forEach(room -> mesh.play("room " + room, new Forge.Every(60_000, 0)));
        mesh.run(30_000);

        assertThat(ticksOfHallIn(2_000)).isEqualTo(20);
    }

    @Test
    void theirWaitingCommandsAreBoundedTogetherAndAQuietRoomStillGetsItsIn() {
        mesh.play("quiet", new Forge.Add(1));
        mesh.run(500);
        mesh.simulation.mirror(0).setTurnRunner((turn, work) -> {});

        long accepted = IntStream.range(0, 40_000)
                .filter(command -> mesh.submit("room " + command % 200, new Forge.Add(1)) == Verdict.ACCEPTED)
                .count();

        assertThat(accepted).isBetween(16_000L, 17_000L);
        assertThat(mesh.submit("quiet", new Forge.Add(1))).isEqualTo(Verdict.ACCEPTED);
    }

    private int ticksOfHallIn(int millis) {
        int before = mesh.sum("hall");
        mesh.run(millis);
        return mesh.sum("hall") - before;
    }
}
