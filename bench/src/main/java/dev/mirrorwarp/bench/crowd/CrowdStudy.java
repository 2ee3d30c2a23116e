package dev.mirrorwarp.bench.crowd;

import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Schedule;
import dev.mirrorwarp.bench.harness.Spread;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.harness.TrialResults;
import dev.mirrorwarp.bench.harness.TrialSpec;
import dev.mirrorwarp.core.node.Settings;
import java.io.IOException;

/** How many players one room holds on a mesh of three. It searches up or down from a size that is near. */
public final class CrowdStudy implements Study {
    private static final int TARGET = 2_500;
    private static final int FIRST = 1_750;
    private static final int STEP = 250;

    @Override
    public void run(Harness harness) throws Exception {
        int held = holds(harness, FIRST) ? FIRST : 0;
        while (held >= FIRST && holds(harness, held + STEP)) {
            held += STEP;
        }
        for (int players = FIRST - STEP; held == 0 && players > 0; players -= STEP) {
            held = holds(harness, players) ? players : 0;
        }
        harness.judge("crowd_players", new Spread(held, held, held), Harness.Target.atLeast(TARGET));
    }

    /** Whether, in every round, every move became final, and 99% were run and seen within the deadline. */
    private static boolean holds(Harness harness, int players) throws IOException, InterruptedException {
        // A crowd leaves the JIT compiler little of two cores, and it is at work for this long.
        Schedule schedule = harness.isQuick() ? Schedule.ofSeconds(48, 4, 2, 1) : Schedule.ofSeconds(48, 6, 3, 1);
        TrialResults figures = harness.inTurn(schedule, TrialSpec.of("crowd_" + players, CrowdTrial.class, players))
                .get(0);
        double deadlineMillis = (double) Settings.DEFAULT.deadline().toMillis();
        return figures.get(CrowdTrial.NOT_FINAL).max() == 0
                && figures.get(CrowdTrial.DELAY).max() <= deadlineMillis
                && figures.get(CrowdTrial.SEEN).max() <= deadlineMillis;
    }
}
