package dev.mirrorwarp.bench.scale;

import dev.mirrorwarp.bench.duel.Script;
import dev.mirrorwarp.bench.mirror.DurableMirrors;
import dev.mirrorwarp.bench.mirror.DurableMirrors.Plan;
import dev.mirrorwarp.bench.mirror.MirrorStudy;
import dev.mirrorwarp.bench.stage.Figures;
import dev.mirrorwarp.bench.stage.Schedule;
import dev.mirrorwarp.bench.stage.Spread;
import dev.mirrorwarp.bench.stage.Stage;
import dev.mirrorwarp.bench.stage.Study;
import dev.mirrorwarp.bench.stage.Trial;
import java.io.IOException;

/** Processor time for each event on each mirror, at a fixed rate, as the world, its rooms and the mesh grow. */
public final class ScaleStudy implements Study {
    /** As from a thousand players. Seven mirrors on two cores can take only half of it. */
    private static final int PER_SECOND = 20_000;

    /** With a position, a health and a command number each, they make a thousand keys. */
    private static final int FEW = 333;

    /** Once each has acted, they make a million keys. */
    private static final int MANY = 500_000;

    private static final int ROOMS = 1_000;
    private static final Stage.Target TARGET = Stage.Target.atMost(2);

    @Override
    public void run(Stage stage) throws IOException, InterruptedException {
        Spread thousand = cost(stage, "thousand_keys", new Plan(3, FEW, 1, PER_SECOND));
        Spread million = cost(stage, "million_keys", new Plan(3, FEW, 1, PER_SECOND, MANY));
        stage.judge("million_keys_vs_thousand", million.over(thousand), TARGET);
        Spread busy = cost(stage, "million_busy_keys", new Plan(3, MANY, 1, PER_SECOND, MANY));
        stage.judge("million_busy_keys_vs_thousand", busy.over(thousand), TARGET);

        Spread oneRoom = cost(stage, "one_room", new Plan(3, 2 * ROOMS, 1, PER_SECOND));
        Spread rooms = cost(stage, "thousand_rooms", new Plan(3, 2 * ROOMS, ROOMS, PER_SECOND));
        stage.judge("thousand_rooms_vs_one", rooms.over(oneRoom), TARGET);

        Spread three = cost(stage, "three_mirrors", new Plan(3, Script.PLAYERS, 1, PER_SECOND / 2.0));
        Spread seven = cost(stage, "seven_mirrors", new Plan(7, Script.PLAYERS, 1, PER_SECOND / 2.0));
        stage.judge("seven_mirrors_vs_three", seven.over(three), TARGET);
    }

    private static Spread cost(Stage stage, String name, Plan plan) throws IOException, InterruptedException {
        // The collector is busy for a while after a world has been filled.
        double warmUp = plan.everPlayers() > 0 ? 30 : 14;
        Schedule schedule = Schedule.ofSeconds(warmUp, 4, stage.isQuick() ? 3 : 4, 1);
        Figures figures = stage.inTurn(schedule, plan.as("scale_" + name, DurableMirrors.class))
                .get(0);
        figures.require(MirrorStudy.FINAL, plan.perSecond());
        Trial.check(figures.get("keys_and_events_held").min() >= 2 * plan.everPlayers(), "the world has too few keys");
        return figures.get("cpu_micros_per_event");
    }
}
