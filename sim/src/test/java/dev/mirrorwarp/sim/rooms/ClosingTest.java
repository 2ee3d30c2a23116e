package dev.mirrorwarp.sim.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.node.scheduling.RoomLimits;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.ServerCommands;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.wire.protocol.Farewell;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An operator closes a room. */
class ClosingTest {
    record Saved(int sum) {}

    private final RoomMesh mesh = new RoomMesh(
            RoomLimits.DEFAULT,
            game -> game.onClose(world -> world.send("archive", new Saved(world.get(Forge.SUM, 0))))
                    .message(Saved.class, (saved, world) -> world.put(Forge.SUM, 0, saved.sum)));

    @Test
    void theGameSavesWhatItWantsAndThePlayersAreSentAway() {
        SimulatedPlayer ada = mesh.join("ada", "hall");
        mesh.order("hall", new Forge.Grant(7));

        assertThat(mesh.order("hall", new ServerCommands.CloseRoom()).outcome()).isEqualTo(Outcome.APPLIED);

        mesh.run(1_000);
        assertThat(RoomMesh.farewellOf(ada)).contains(Farewell.REMOVED);
        assertThat(mesh.sum("hall")).isZero();
        assertThat(mesh.sum("archive")).isEqualTo(7);
        for (Record command : List.of(
                new ServerCommands.CloseRoom(),
                new ServerCommands.Kick(new PlayerId("ada")),
                new Quarantine.Release())) {
            assertThat(mesh.order("hall", command).reason()).isEqualTo(RoomLifecycle.NO_SUCH_ROOM);
        }
    }

    @Test
    void aRoomWhoseHookRunsAwayKeepsItsRowsAndTheOperatorIsToldSo() {
        mesh.order("hall", new Forge.Grant(7));
        mesh.play("hall", new Forge.Plant(Forge.Place.ON_CLOSE, Forge.Fault.OVERFLOW));
        mesh.run(500);

        ServerCommands.Answer answer = mesh.order("hall", new ServerCommands.CloseRoom());

        assertThat(answer.outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(answer.reason()).contains("ran away");
        assertThat(mesh.sum("hall")).isEqualTo(7);
    }
}
