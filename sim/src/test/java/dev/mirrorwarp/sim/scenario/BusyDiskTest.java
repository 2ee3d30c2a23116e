package dev.mirrorwarp.sim.scenario;

import static dev.mirrorwarp.sim.scenario.Mesh.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.Export;
import dev.mirrorwarp.core.store.MemoryDisk;
import dev.mirrorwarp.core.store.WorldStore;
import dev.mirrorwarp.sim.SimulatedMirror;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A busy world's rows are written several cuts at a time, so most of the time they are behind what is final. */
class BusyDiskTest {
    private static final int TILES = 300;
    private static final String FIRST_TILE = "-".repeat(100) + 0;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 9, 10, 11})
    void lastFinalCutIsExportedAndOutlivesAPowerCut(int cuts) {
        Cluster mesh = Cluster.of(3);
        long first = Cuts.reachedAt(mesh.mirror(A).gameMicros()) + 1;
        int colour = 0;
        while (mesh.mirror(A).lastFinal().number() < first + cuts) {
            mesh.play(A, new Arena.Paint(TILES, ++colour));
            mesh.run(50);
        }
        int finalColour = mesh.finalState(A).get(Arena.TILE, FIRST_TILE);
        mesh.machine(A).disk().sync();

        Export export = new Export(mesh.machine(A).disk());
        List<Object> colours = new ArrayList<>();
        export.forEach(item -> {
            if (item.get("table").equals("tile")) {
                colours.add(item.get("value"));
            }
        });
        assertThat(export.header().cut()).isEqualTo(mesh.mirror(A).lastFinal().number());
        assertThat(colours).hasSize(TILES).extracting(String::valueOf).containsOnly(String.valueOf(finalColour));

        assertThat(new Export(migrated(mesh)).header().cut())
                .isEqualTo(export.header().cut());

        mesh.crashAll();
        mesh.simulation.mirrors().forEach(SimulatedMirror::start);
        mesh.awaitWhole();
        assertThat(mesh.finalState(A).get(Arena.TILE, FIRST_TILE)).isGreaterThanOrEqualTo(finalColour);
    }

    /** A copy of A's disk, as a game that numbers its tables anew has rewritten it. */
    private static Disk migrated(Cluster mesh) {
        Disk copy = new MemoryDisk();
        for (Disk.Space space : Disk.Space.values()) {
            copy.write(mesh.machine(A).disk().scan(space, Bytes.EMPTY, Integer.MAX_VALUE).stream()
                    .<Disk.Write>map(item -> new Disk.Put(space, item.key(), item.value()))
                    .toList());
        }
        Game next = Game.builder("arena").version(2).table(Arena.TILE).build();
        WorldStore opened = new WorldStore(copy, "A", new GameRules(next, mesh.simulation::worldSecret), new Random(1));
        opened.sync();
        return copy;
    }
}
