package dev.mirrorwarp.bench.scale;

import dev.mirrorwarp.bench.duel.Duel;
import dev.mirrorwarp.bench.mesh.DurableMesh;
import dev.mirrorwarp.bench.peers.Crew;
import dev.mirrorwarp.bench.stage.Contestant;
import dev.mirrorwarp.bench.stage.Figures;
import dev.mirrorwarp.bench.stage.Meter;
import dev.mirrorwarp.bench.stage.Schedule;
import dev.mirrorwarp.bench.stage.Stage;
import dev.mirrorwarp.bench.stage.Trial;
import dev.mirrorwarp.core.node.Listener;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Three mirrors with no players. */
public final class IdleMirrors implements Trial {
    private static final String SHARE = "percent_of_a_core";

    private final DurableMesh mesh;

    public IdleMirrors(List<String> arguments) throws IOException {
        mesh = new DurableMesh(Duel.GAME, Collections.nCopies(Crew.NODES, new Listener() {}), UnaryOperator.identity());
    }

    /** The study of this trial alone. */
    public static void study(Stage stage) throws IOException, InterruptedException {
        // With so little to do, the compiler takes this long to find what matters.
        Schedule schedule = Schedule.ofSeconds(45, stage.isQuick() ? 3 : 6, 3, 1);
        Figures figures =
                stage.inTurn(schedule, Contestant.of("idle", IdleMirrors.class)).get(0);
        stage.judge("idle_percent_of_a_core", figures.get(SHARE), Stage.Target.atMost(2));
    }

    @Override
    public Map<String, Double> round(Duration length) throws InterruptedException {
        Meter meter = new Meter();
        Thread.sleep(length.toMillis());
        return Map.of(SHARE, 100 * meter.cpuSeconds() / meter.seconds() / Crew.NODES);
    }

    @Override
    public void finish() {
        mesh.close();
    }
}
