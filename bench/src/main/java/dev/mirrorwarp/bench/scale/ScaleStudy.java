package dev.mirrorwarp.bench.scale;

import dev.mirrorwarp.bench.mirror.DurableMirrors;
import dev.mirrorwarp.bench.stage.Contestant;
import dev.mirrorwarp.bench.stage.Schedule;
import dev.mirrorwarp.bench.stage.Spread;
import dev.mirrorwarp.bench.stage.Stage;
import dev.mirrorwarp.bench.stage.Study;
import java.io.IOException;
import java.util.List;

/** Processor time for each event on each mirror, at one rate, as the world, its rooms and the mesh grow. */
public final class ScaleStudy implements Study {
    /** As from a thousand players. */
    private static final int PER_SECOND = 20_000;

    /** With a position, a health and a command number each, they make a thousand keys. */
    private static final int FEW_PLAYERS = 333;

    /** Once each has acted they make a million keys, and they keep acting in turn. */
    private static final int MANY_PLAYERS = 500_000;

    private static final int ROOMS = 1_000;

    @Override
    public void run(Stage stage) throws IOException, InterruptedException {
        List<Spread> costs = stage
                .inTurn(
                        stage.isQuick() ? Schedule.ofSeconds(12, 3, 3, 1) : Schedule.ofSeconds(20, 5, 4, 1),
                        mesh("scale_thousand_keys", 3, FEW_PLAYERS, 1),
                        mesh("scale_million_keys", 3, MANY_PLAYERS, 1),
                        mesh("scale_seven_mirrors", 7, FEW_PLAYERS, 1),
                        mesh("scale_one_room", 3, 2 * ROOMS, 1),
                        mesh("scale_thousand_rooms", 3, 2 * ROOMS, ROOMS))
                .stream()
                .map(figures -> figures.get("cpu_micros_per_event"))
                .toList();
        stage.judge("million_keys_vs_thousand", costs.get(1).over(costs.get(0)), Stage.Target.atMost(2));
        stage.judge("seven_mirrors_vs_three", costs.get(2).over(costs.get(0)), Stage.Target.atMost(2));
        stage.judge("thousand_rooms_vs_one", costs.get(4).over(costs.get(3)), Stage.Target.atMost(2));
    }

    private static Contestant mesh(String name, int mirrors, int players, int rooms) {
        return Contestant.of(name, DurableMirrors.class, mirrors, players, rooms, PER_SECOND);
    }
}
