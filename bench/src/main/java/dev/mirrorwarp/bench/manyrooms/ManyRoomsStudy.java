package dev.mirrorwarp.bench.manyrooms;

import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Schedule;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.harness.TempFolder;
import dev.mirrorwarp.bench.harness.TrialResults;
import dev.mirrorwarp.bench.harness.TrialSpec;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Costly rooms on one thread and on two, and then a world of sleeping rooms: its heap, waking, restarting and joining. */
public final class ManyRoomsStudy implements Study {
    /** A mirror that needed more heap than the target would fail, even if only for a moment. */
    static final String HEAP_LIMIT = "-Xmx256m";

    private final int sleepingRooms;

    public ManyRoomsStudy(int sleepingRooms) {
        this.sleepingRooms = sleepingRooms;
    }

    @Override
    public void run(Harness harness) throws IOException, InterruptedException {
        compareThreads(harness);
        try (TempFolder folder = new TempFolder()) {
            Thread interrupted = new Thread(folder::delete);
            Runtime.getRuntime().addShutdownHook(interrupted);
            try {
                measureWorld(
                        harness,
                        new FarmWorld(
                                folder.resolve("world"),
                                sleepingRooms,
                                UUID.randomUUID().toString()));
            } finally {
                Runtime.getRuntime().removeShutdownHook(interrupted);
            }
        }
    }

    private static void compareThreads(Harness harness) throws IOException, InterruptedException {
        List<TrialResults> figures = harness.inTurn(
                harness.isQuick() ? Schedule.ofSeconds(8, 2, 3, 1) : Schedule.ofSeconds(12, 4, 3, 2),
                TrialSpec.of("rooms_one_thread", CostlyRooms.class, 1),
                TrialSpec.of("rooms_two_threads", CostlyRooms.class, 2));
        harness.judge(
                "threads_speedup",
                figures.get(1).get(CostlyRooms.FINAL).over(figures.get(0).get(CostlyRooms.FINAL)),
                Harness.Target.atLeast(1.6));
    }

    private static void measureWorld(Harness harness, FarmWorld world) throws IOException, InterruptedException {
        TrialResults imported = new TrialResults();
        imported.add(world.build());
        harness.record("rooms_import", imported);

        Schedule waking = harness.isQuick() ? Schedule.ofSeconds(10, 6, 3, 1) : Schedule.ofSeconds(15, 20, 3, 1);
        TrialResults asleep = harness.inTurn(waking, world.as("rooms_asleep", SleepingRooms.class))
                .get(0);
        asleep.require(BackgroundPlay.RATE, BackgroundPlay.PER_SECOND);
        harness.judge("million_rooms_heap_mb", asleep.get(SleepingRooms.HEAP), Harness.Target.atMost(256));
        harness.judge("wake_p99_ms", asleep.get(SleepingRooms.WAKE_P99), Harness.Target.atMost(25));

        Schedule once = new Schedule(Duration.ZERO, FarmMirror.PATIENCE, 1, 1);
        TrialResults joined = harness.inTurn(once, world.as("rooms_join", RestartAndJoin.class))
                .get(0);
        harness.report(RestartAndJoin.RESTART, joined.get(RestartAndJoin.RESTART));
        harness.report(RestartAndJoin.JOIN, joined.get(RestartAndJoin.JOIN));
    }
}
