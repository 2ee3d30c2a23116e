package dev.mirrorwarp.bench.mirror;

import dev.mirrorwarp.bench.duel.DuelMesh;
import dev.mirrorwarp.bench.stage.Meter;
import dev.mirrorwarp.bench.stage.Trial;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Whole mirrors that play {@link Duel}. Its arguments are the numbers of mirrors, players, rooms and commands a second. */
public final class DurableMirrors implements Trial {
    private static final int FILLING_SECONDS = 120;

    private final DuelMesh mesh;

    public DurableMirrors(List<String> arguments) throws IOException, InterruptedException {
        int players = Integer.parseInt(arguments.get(1));
        mesh = new DuelMesh(Integer.parseInt(arguments.get(0)), players, Integer.parseInt(arguments.get(2)));
        // First the world is filled, however large.
        mesh.offer(Double.POSITIVE_INFINITY);
        Meter meter = new Meter();
        while (mesh.accepted() < 3L * players / 2) {
            Trial.check(meter.seconds() < FILLING_SECONDS, "the world did not fill");
            Thread.sleep(1);
        }
        mesh.offer(Double.parseDouble(arguments.get(3)));
    }

    @Override
    public Map<String, Double> round(Duration length) throws InterruptedException {
        return mesh.watch(length);
    }

    @Override
    public void finish() throws IOException {
        mesh.finish();
    }
}
