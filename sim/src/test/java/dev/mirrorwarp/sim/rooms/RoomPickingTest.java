package dev.mirrorwarp.sim.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.scheduling.RoomLimits;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.wire.client.Plan;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoomPickingTest {
    private final RoomMesh mesh =
            new RoomMesh(RoomLimits.DEFAULT.withSleepAfter(Duration.ZERO), game -> game.capacity(3));

    @Test
    void latecomersGetAnotherRoomAndShareItHoweverManyMatchesHaveBegun() {
        for (int match = 1; match <= 12; match++) {
            mesh.join("first of " + match, "").send(new Forge.Start());
            mesh.run(100);
        }

        List.of("ada", "bo", "cy")
                .forEach(name ->
                        assertThat(RoomMesh.farewellOf(mesh.join(name, ""))).isEmpty());

        mesh.run(1_000);
        assertThat(mesh.state("room-13").players()).hasSize(3);
        assertThat(mesh.mirror(2).roomCount()).isEqualTo(13);
    }

    @Test
    void aPlayerWhoGetsInJustAfterTheMatchBeganElsewhereIsMovedOn() {
        mesh.join("ada", "");
        mesh.run(500);
        mesh.simulation.mirror(2).submit(new Command("room-1", new PlayerId("host"), 1, new Forge.Start()));

        SimulatedPlayer bo = mesh.join("bo", "");
        mesh.run(3_000);

        assertThat(RoomMesh.farewellOf(bo)).isEmpty();
        assertThat(mesh.state("room-2").players()).containsExactly(new PlayerId("bo"));
    }

    @Test
    void aPlayerWhomEveryRoomRejectsIsToldWhy() {
        RoomMesh strict = new RoomMesh(
                RoomLimits.DEFAULT,
                game -> game.onJoin(world -> {
                    if (world.player().name().equals("eve")) {
                        throw world.reject("banned");
                    }
                }));
        strict.join("ada", "");

        assertThat(strict.join("eve", "").player().ending().orElseThrow().detail())
                .isEqualTo("banned");

        strict.run(1_000);
        assertThat(strict.mirror(2).roomCount()).isOne();
    }

    @Test
    void aSleepingRoomIsPickedBeforeANewOne() {
        SimulatedPlayer ada = mesh.join("ada", "");
        ada.send(new Forge.Add(4));
        ada.leave();
        mesh.run(3_000);
        assertThat(mesh.mirror(0).awakeRoomCount()).isZero();

        SimulatedPlayer bo = mesh.join("bo", "");

        assertThat(bo.player().view().scan(Forge.SUM)).containsEntry(0, 4);
    }

    @Test
    void aCrowdThatComesAtOnceFillsTheFewestRooms() {
        IntStream.range(0, 60)
                .forEach(i -> mesh.simulation.player(Plan.at(List.of("a")).token("p" + i), mirror -> 1_000));

        mesh.run(3_000);

        assertThat(mesh.mirror(2).roomCount()).isEqualTo(20);
        assertThat(IntStream.rangeClosed(1, 20))
                .allMatch(room -> mesh.state("room-" + room).players().size() == 3);
    }
}
