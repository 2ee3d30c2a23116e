package dev.mirrorwarp.bench.crowd;

import dev.mirrorwarp.bench.stage.Contestant;
import dev.mirrorwarp.bench.stage.Figures;
import dev.mirrorwarp.bench.stage.Schedule;
import dev.mirrorwarp.bench.stage.Spread;
import dev.mirrorwarp.bench.stage.Stage;
import dev.mirrorwarp.bench.stage.Study;
import dev.mirrorwarp.core.node.Settings;
import java.io.IOException;

/** How many players one room holds on a mesh of three. The quick run tries only the target. */
public final class CrowdStudy implements Study {
    private static final int TARGET = 1_000;
    private static final int STEP = 250;

    @Override
    public void run(Stage stage) throws Exception {
        int held = holds(stage, TARGET) ? TARGET : 0;
        if (!stage.isQuick()) {
            while (held >= TARGET && holds(stage, held + STEP)) {
                held += STEP;
            }
            for (int players = TARGET - STEP; held == 0 && players > 0; players -= STEP) {
                held = holds(stage, players) ? players : 0;
            }
        }
        stage.judge("crowd_players", new Spread(held, held, held), Stage.Target.atLeast(TARGET));
    }

    /** Whether, in every round, every move became final, and 99% were run and seen within the deadline. */
    private static boolean holds(Stage stage, int players) throws IOException, InterruptedException {
        Schedule schedule = stage.isQuick() ? Schedule.ofSeconds(18, 4, 2, 1) : Schedule.ofSeconds(24, 6, 3, 1);
        Figures figures = stage.inTurn(schedule, Contestant.of("crowd_" + players, CrowdTrial.class, players))
                .get(0);
        double deadlineMillis = (double) Settings.DEFAULT.deadline().toMillis();
        return figures.get(CrowdTrial.NOT_FINAL).max() == 0
                && figures.get(CrowdTrial.DELAY).max() <= deadlineMillis
                && figures.get(CrowdTrial.SEEN).max() <= deadlineMillis;
    }
}
