package dev.mirrorwarp.bench.scale;

import dev.mirrorwarp.bench.duel.DuelGame;
import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Schedule;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.harness.TrialResults;
import dev.mirrorwarp.bench.harness.TrialSpec;
import dev.mirrorwarp.bench.mesh.DurableMesh;
import dev.mirrorwarp.bench.peers.DriverThreads;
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
        mesh = new DurableMesh(
                DuelGame.GAME, Collections.nCopies(DriverThreads.NODES, new Listener() {}), UnaryOperator.identity());
    }

    /** The study of this trial alone. */
    public static void study(Harness harness) throws IOException, InterruptedException {
        // An idle mirror runs so little code that the JIT compiler takes this long to warm up.
        Schedule schedule = Schedule.ofSeconds(45, harness.isQuick() ? 3 : 6, 3, 1);
        TrialResults figures = harness.inTurn(schedule, TrialSpec.of("idle", IdleMirrors.class))
                .get(0);
        harness.judge("idle_percent_of_a_core", figures.get(SHARE), Harness.Target.atMost(2));
    }

    @Override
    public Map<String, Double> round(Duration length) throws InterruptedException {
        Meter meter = new Meter();
        Thread.sleep(length.toMillis());
        return Map.of(SHARE, 100 * meter.cpuSeconds() / meter.seconds() / DriverThreads.NODES);
    }

    @Override
    public void finish() {
        mesh.close();
    }
}
