package dev.mirrorwarp.sim.scenario;

import static dev.mirrorwarp.sim.scenario.Mesh.A;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.storage.Export;
import dev.mirrorwarp.sim.SimulatedMirror;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A busy world's rows are written several cuts at a time, so most of the time they are behind what is final. */
class BusyDiskTest {
    private static final int TILES = 300;
    private static final String FIRST_TILE = "-".repeat(100) + 0;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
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

        mesh.crashAll();
        mesh.simulation.mirrors().forEach(SimulatedMirror::start);
        mesh.awaitWhole();
        assertThat(mesh.finalState(A).get(Arena.TILE, FIRST_TILE)).isGreaterThanOrEqualTo(finalColour);
    }
}
