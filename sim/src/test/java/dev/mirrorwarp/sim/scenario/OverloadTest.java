package dev.mirrorwarp.sim.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.sim.Machine;
import dev.mirrorwarp.sim.SimulatedPlayer;
import dev.mirrorwarp.sim.Simulation;
import dev.mirrorwarp.wire.client.Plan;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class OverloadTest {
    record Move(int x) {}

    private static final Table<PlayerId, Move> POSITION = Table.of("position", PlayerId.class, Move.class);
    private static final Game GAME = Game.builder("crowd")
            .show(POSITION, Audience.room())
            .command(Move.class, (move, world) -> world.put(POSITION, world.player(), move))
            .build();

    @Test
    void beingWatchedDoesNotMakeAMirrorRunWhatItSkipped() {
        Simulation mesh = Simulation.of(GAME, List.of("fast", "slow"))
                .machines(mirror -> Machine.IDEAL.withCostMicros(mirror * 10_000L))
                .build();
        mesh.runUntilInSync(Duration.ofSeconds(20));
        SimulatedPlayer watcher = mesh.player(Plan.at("slow").room("hall").token("watcher"), mirror -> 1_000);
        mesh.run(Duration.ofSeconds(1));

        // Three times what the slow mirror can run.
        for (int tick = 1; tick <= 150; tick++) {
            for (int player = 0; player < 10; player++) {
                mesh.mirror(0).submit(new Command("hall", new PlayerId("p" + player), tick, new Move(tick)));
            }
            mesh.run(Duration.ofMillis(33));
        }
        mesh.run(Duration.ofMillis(400));

        assertThat(mesh.mirror(1).count(Counter.SKIPPED)).isGreaterThan(800);
        assertThat(watcher.player().view().scan(POSITION).values()).hasSize(10).containsOnly(new Move(150));
    }
}
