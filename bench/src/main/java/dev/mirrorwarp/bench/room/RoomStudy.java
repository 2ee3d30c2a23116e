package dev.mirrorwarp.bench.room;

import dev.mirrorwarp.bench.stage.Contestant;
import dev.mirrorwarp.bench.stage.Figures;
import dev.mirrorwarp.bench.stage.Schedule;
import dev.mirrorwarp.bench.stage.Stage;
import dev.mirrorwarp.bench.stage.Study;
import java.time.Duration;
import java.util.List;

/** What one busy room costs its server, and each of its clients. */
public final class RoomStudy implements Study {
    @Override
    public void prepare() throws InterruptedException {
        Colyseus.install();
    }

    @Override
    public void run(Stage stage) throws Exception {
        // The system counts a process's time in ticks of 10 ms, so a round has to last seconds.
        Schedule schedule = stage.isQuick() ? Schedule.ofSeconds(3, 2, 5, 1) : Schedule.ofSeconds(8, 3, 7, 1);
        // Node's compiler is done within seconds. The JVM's works for far longer, and its time counts as the server's.
        Duration extraWarmUp = Duration.ofSeconds(52);
        List<Figures> figures = stage.inTurn(
                schedule,
                Contestant.of("room_mirrorwarp", RoomTrial.class, "mirrorwarp", extraWarmUp),
                Contestant.of("room_colyseus", RoomTrial.class, "colyseus", Duration.ZERO));
        for (Figures each : figures) {
            each.require(RoomTrial.UPDATES, RoomTrial.UPDATES_PER_SECOND);
            each.require(RoomTrial.MOVES, RoomTrial.PLAYERS * RoomTrial.MOVES_PER_SECOND);
        }
        Figures ours = figures.get(0);
        Figures theirs = figures.get(1);
        stage.judge(
                "cpu_vs_colyseus",
                ours.get(RoomTrial.CORES).over(theirs.get(RoomTrial.CORES)),
                Stage.Target.atMost(0.5));
        stage.judge(
                "bytes_vs_colyseus",
                ours.get(RoomTrial.BYTES).over(theirs.get(RoomTrial.BYTES)),
                Stage.Target.atMost(1));
    }
}
