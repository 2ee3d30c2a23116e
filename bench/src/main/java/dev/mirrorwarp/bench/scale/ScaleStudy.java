package dev.mirrorwarp.bench.scale;

import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Schedule;
import dev.mirrorwarp.bench.harness.Spread;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.harness.TrialResults;
import dev.mirrorwarp.bench.mirror.DurableMirrors;
import dev.mirrorwarp.bench.mirror.DurableMirrors.Plan;
import dev.mirrorwarp.bench.mirror.MirrorStudy;
import java.io.IOException;

/** Processor time for each event on each mirror, at a fixed rate, as the world, its rooms and the mesh grow. */
public final class ScaleStudy implements Study {
    /** The rate of a thousand players. Seven mirrors on two cores can take only half of it. */
    private static final int PER_SECOND = 20_000;

    /** With a position, a health and a command number each, they make a thousand keys. */
    private static final int FEW = 333;

    /** Once each has acted, they make a million keys. */
    private static final int MANY = 500_000;

    private static final int ROOMS = 1_000;
    private static final int MANY_ROOMS = 100_000;
    private static final Harness.Target TARGET = Harness.Target.atMost(2);

    @Override
    public void run(Harness harness) throws IOException, InterruptedException {
        Spread thousand = cost(harness, "thousand_keys", new Plan(3, FEW, 1, PER_SECOND));
        Spread million = cost(harness, "million_keys", new Plan(3, FEW, 1, PER_SECOND).afterPlayers(MANY));
        harness.judge("million_keys_vs_thousand", million.over(thousand), TARGET);
        Spread busy = cost(harness, "million_busy_keys", new Plan(3, MANY, 1, PER_SECOND).afterPlayers(MANY));
        harness.judge("million_busy_keys_vs_thousand", busy.over(thousand), TARGET);

        Spread oneRoom = cost(harness, "one_room", new Plan(3, 2 * ROOMS, 1, PER_SECOND));
        Spread rooms = cost(harness, "thousand_rooms", new Plan(3, 2 * ROOMS, ROOMS, PER_SECOND));
        harness.judge("thousand_rooms_vs_one", rooms.over(oneRoom), TARGET);
        Spread among = cost(
                harness, "hundred_thousand_rooms", new Plan(3, 2 * ROOMS, ROOMS, PER_SECOND).afterRooms(MANY_ROOMS));
        harness.judge("hundred_thousand_rooms_vs_one", among.over(oneRoom), TARGET);

        // A mirror keeps only 10,000 idle rooms awake, so each of these commands wakes one, and the rate must be lower.
        int slow = DurableMirrors.WAKES_PER_SECOND;
        Spread oneSlowRoom = cost(harness, "one_slow_room", new Plan(3, 2 * ROOMS, 1, slow));
        Spread inTurn = cost(
                harness,
                "hundred_thousand_busy_rooms",
                new Plan(3, 2 * MANY_ROOMS, MANY_ROOMS, slow).afterRooms(MANY_ROOMS));
        harness.judge("hundred_thousand_busy_rooms_vs_one", inTurn.over(oneSlowRoom), TARGET);

        Spread three = cost(harness, "three_mirrors", new Plan(3, CommandSequence.PLAYERS, 1, PER_SECOND / 2.0));
        Spread seven = cost(harness, "seven_mirrors", new Plan(7, CommandSequence.PLAYERS, 1, PER_SECOND / 2.0));
        harness.judge("seven_mirrors_vs_three", seven.over(three), TARGET);
    }

    private static Spread cost(Harness harness, String name, Plan plan) throws IOException, InterruptedException {
        // The collector is busy for a while after a world has been filled. Small worlds wait as long, or code that is
        // still being compiled would make them look costly.
        Schedule schedule = Schedule.ofSeconds(48, 4, harness.isQuick() ? 3 : 4, 1);
        TrialResults figures = harness.inTurn(schedule, plan.as("scale_" + name, DurableMirrors.class))
                .get(0);
        figures.require(MirrorStudy.FINAL, plan.perSecond());
        Trial.check(figures.get("keys_and_events_held").min() >= 2 * plan.everPlayers(), "the world has too few keys");
        return figures.get("cpu_micros_per_event");
    }
}
