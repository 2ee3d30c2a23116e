package dev.mirrorwarp.bench.mirror;

import dev.mirrorwarp.bench.duel.DuelMesh;
import dev.mirrorwarp.bench.stage.Trial;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Whole mirrors that play {@link Duel}. Its arguments are the numbers of mirrors, players, rooms and commands a second. */
public final class DurableMirrors implements Trial {
    private final DuelMesh mesh;

    public DurableMirrors(List<String> arguments) throws IOException, InterruptedException {
        mesh = new DuelMesh(Integer.parseInt(arguments.get(0)));
        mesh.play(
                Integer.parseInt(arguments.get(1)),
                Integer.parseInt(arguments.get(2)),
                Double.parseDouble(arguments.get(3)));
    }

    @Override
    public Map<String, Double> round(Duration length) throws InterruptedException {
        return mesh.watch(length);
    }

    @Override
    public void finish() throws IOException, InterruptedException {
        mesh.finish();
    }
}
