package dev.mirrorwarp.bench.manyrooms;

import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.TempFolder;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.harness.TrialMain;
import dev.mirrorwarp.core.node.Mirror;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Starts the mirror of a world that has been played in, and then a {@link JoiningMirror} while the {@link BackgroundPlay} goes
 * on. It has one round, which lasts as long as the join does.
 */
public final class RestartAndJoin implements Trial {
    static final String RESTART = "restart_seconds";
    static final String JOIN = "join_seconds";

    private final FarmWorld world;
    private final FarmMirror mirror;
    private final double restartSeconds;

    public RestartAndJoin(List<String> arguments) {
        world = FarmWorld.of(arguments);
        mirror = new FarmMirror(FarmWorld.MIRROR, world, List.of());
        restartSeconds = FarmMirror.secondsSinceProcessStart();
    }

    @Override
    public Map<String, Double> round(Duration length) throws IOException, InterruptedException {
        BackgroundPlay play = new BackgroundPlay(mirror, world);
        try (TempFolder temp = new TempFolder()) {
            List<String> arguments = List.of(
                    temp.resolve("data").toString(),
                    String.valueOf(world.sleepingRooms()),
                    world.meshSecret(),
                    String.valueOf(mirror.server.member().address().getPort()));
            Meter meter = new Meter();
            ChildProcess joiner = new ChildProcess(
                    TrialMain.java(List.of(ManyRoomsStudy.HEAP_LIMIT), JoiningMirror.class, arguments));
            double joinSeconds = meter.seconds();
            Map<String, Double> figures = new HashMap<>(play.take());
            figures.put(RESTART, restartSeconds);
            figures.put(JOIN, joinSeconds);
            figures.put("joiner_heap_mb", Double.valueOf(joiner.ask()));
            Trial.check(!mirror.ask(Mirror::isAlone), "the second mirror is not in the first one's mesh");

            // Nothing becomes final without the joiner now, so it is stopped last.
            play.stop();
            mirror.finish();
            joiner.stop();
            return figures;
        }
    }

    @Override
    public void finish() {}
}
