package dev.mirrorwarp.bench.smallrooms;

import dev.mirrorwarp.bench.colyseus.ColyseusScripts;
import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Schedule;
import dev.mirrorwarp.bench.harness.Spread;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.harness.TrialResults;
import dev.mirrorwarp.bench.harness.TrialSpec;
import java.io.IOException;

/** What a step of one of many small rooms costs its server. */
public final class SmallRoomsStudy implements Study {
    private final int rooms;

    public SmallRoomsStudy(int rooms) {
        this.rooms = rooms;
    }

    @Override
    public void prepare() throws IOException, InterruptedException {
        ColyseusScripts.install();
    }

    @Override
    public void run(Harness harness) throws Exception {
        TrialResults ours = measure(harness, "small_rooms_mirrorwarp", "1", rooms, harness.isQuick() ? 20 : 60);
        // Node's compiler is done within seconds.
        TrialResults theirs = measure(harness, "small_rooms_colyseus", "colyseus", rooms, harness.isQuick() ? 6 : 20);
        harness.judge(
                "small_rooms_cpu_vs_colyseus",
                ours.get(SmallRoomsTrial.COST).over(theirs.get(SmallRoomsTrial.COST)),
                Harness.Target.atMost(0.5));
        // Beside the ratio, so that nobody takes it for one at the full rate when the machine could not keep that.
        harness.report("small_rooms_steps_per_second", ours.get(SmallRoomsTrial.DELIVERED));
        harness.report("small_rooms_colyseus_steps_per_second", theirs.get(SmallRoomsTrial.DELIVERED));
        ColyseusScripts.reportNodeVersion(harness);

        if (!harness.isQuick()) {
            compareFewerRooms(harness, Math.max(1, rooms / 10));
        }
    }

    /** A load that one machine carries at the full rate, even with three mirrors, which would have a machine each. */
    private static void compareFewerRooms(Harness harness, int rooms) throws Exception {
        TrialResults one = measure(harness, "fewer_small_rooms_one_mirror", "1", rooms, 60);
        TrialResults ours = measure(harness, "fewer_small_rooms_three_mirrors", "3", rooms, 60);
        TrialResults theirs = measure(harness, "fewer_small_rooms_colyseus", "colyseus", rooms, 20);
        harness.report(
                "fewer_small_rooms_cpu_vs_colyseus",
                one.get(SmallRoomsTrial.COST).over(theirs.get(SmallRoomsTrial.COST)));
        harness.report(
                "small_rooms_three_mirrors_cpu_vs_colyseus",
                ours.get(SmallRoomsTrial.COST).over(theirs.get(SmallRoomsTrial.COST)));
        harness.report("small_rooms_three_mirrors_rooms", new Spread(rooms, rooms, rooms));
        harness.report("small_rooms_three_mirrors_steps_per_second", ours.get(SmallRoomsTrial.DELIVERED));
    }

    private static TrialResults measure(Harness harness, String name, String system, int rooms, int warmUpSeconds)
            throws Exception {
        Schedule schedule = Schedule.ofSeconds(warmUpSeconds, 3, harness.isQuick() ? 3 : 7, 1);
        return harness.inTurn(schedule, TrialSpec.of(name, SmallRoomsTrial.class, system, rooms))
                .get(0);
    }
}
