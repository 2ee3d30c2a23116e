package dev.mirrorwarp.bench.room;

import dev.mirrorwarp.bench.colyseus.ColyseusScripts;
import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Schedule;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.harness.TrialResults;
import dev.mirrorwarp.bench.harness.TrialSpec;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** What one busy room costs its server, and each of its clients. */
public final class RoomStudy implements Study {
    @Override
    public void prepare() throws IOException, InterruptedException {
        ColyseusScripts.install();
    }

    @Override
    public void run(Harness harness) throws Exception {
        // The system counts a process's time in ticks of 10 ms, so a round has to last seconds.
        Schedule schedule = harness.isQuick() ? Schedule.ofSeconds(3, 2, 5, 1) : Schedule.ofSeconds(8, 3, 7, 1);
        // Node's compiler is done within seconds. The JVM's works for far longer, and its time counts as the server's.
        // Both sides play for as long, since the first minute is reported too.
        Duration extraWarmUp = Duration.ofSeconds(52);
        List<TrialResults> figures = harness.inTurn(
                schedule,
                TrialSpec.of("room_mirrorwarp", RoomTrial.class, "mirrorwarp", extraWarmUp),
                TrialSpec.of("room_colyseus", RoomTrial.class, "colyseus", extraWarmUp));
        for (TrialResults each : figures) {
            each.require(RoomTrial.UPDATES, RoomTrial.UPDATES_PER_SECOND);
            each.require(RoomTrial.MOVES, RoomTrial.PLAYERS * RoomTrial.MOVES_PER_SECOND);
        }
        TrialResults ours = figures.get(0);
        TrialResults theirs = figures.get(1);
        harness.judge(
                "cpu_vs_colyseus",
                ours.get(RoomTrial.CORES).over(theirs.get(RoomTrial.CORES)),
                Harness.Target.atMost(0.3));
        harness.judge(
                "bytes_vs_colyseus",
                ours.get(RoomTrial.BYTES).over(theirs.get(RoomTrial.BYTES)),
                Harness.Target.atMost(0.86));
        harness.report(
                "first_minute_cpu_vs_colyseus",
                ours.get(RoomTrial.FIRST_MINUTE).over(theirs.get(RoomTrial.FIRST_MINUTE)));
        ColyseusScripts.reportNodeVersion(harness);
    }
}
