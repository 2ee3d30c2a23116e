package dev.mirrorwarp.bench.mirror;

import dev.mirrorwarp.bench.duel.CommandSequence;
import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Schedule;
import dev.mirrorwarp.bench.harness.Spread;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.harness.TrialResults;
import dev.mirrorwarp.bench.harness.TrialSpec;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.core.link.Network;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Measures events made final each second, and compares that with JGroups' total order at two datagram sizes: one that a
 * real network carries, and one that only loopback does.
 */
public final class MirrorStudy implements Study {
    public static final String FINAL = "final_per_second";

    private static final Harness.Target TARGET = Harness.Target.atLeast(1.5);

    /** Three saturated nodes leave the JIT compiler little of two cores, so the warm-up has to be this long. */
    public static Schedule schedule(Harness harness) {
        return harness.isQuick() ? Schedule.ofSeconds(36, 2, 3, 1) : Schedule.ofSeconds(36, 3, 3, 2);
    }

    /** Three mirrors, which are offered so many commands a second. */
    public static TrialSpec mirrors(String name, Class<? extends Trial> trial, double perSecond) {
        return new DurableMirrors.Plan(DriverThreads.NODES, CommandSequence.PLAYERS, 1, perSecond).as(name, trial);
    }

    @Override
    public void run(Harness harness) throws IOException, InterruptedException {
        List<TrialSpec> specs = new ArrayList<>(List.of(
                mirrors("mirror_mirrorwarp", DurableMirrors.class, Double.POSITIVE_INFINITY),
                TrialSpec.of("mirror_jgroups", TotalOrder.class, Network.MAX_DATAGRAM_BYTES)));
        if (!harness.isQuick()) {
            specs.add(TrialSpec.of("mirror_jgroups_60_kb", TotalOrder.class, TotalOrder.FASTEST_BUNDLE_BYTES));
        }
        List<TrialResults> figures = harness.inTurn(schedule(harness), specs.toArray(TrialSpec[]::new));
        Spread ours = figures.get(0).get(FINAL);
        harness.judge("mirror_vs_jgroups_total", ours.over(figures.get(1).get(FINAL)), TARGET);
        harness.judge(
                "allocated_bytes_per_event",
                figures.get(0).get("allocated_bytes_per_event"),
                Harness.Target.atMost(300));
        if (!harness.isQuick()) {
            harness.judge("mirror_vs_jgroups_60_kb", ours.over(figures.get(2).get(FINAL)), TARGET);
            throughSessions(harness);
        }
    }

    /** The warm-up is longer, since sockets and sessions are more code to compile. */
    private static void throughSessions(Harness harness) throws IOException, InterruptedException {
        TrialResults figures = harness.inTurn(
                        Schedule.ofSeconds((double) ThroughSessions.FIRST_MINUTE.toSeconds(), 3, 3, 1),
                        TrialSpec.of("mirror_sessions", ThroughSessions.class))
                .get(0);
        harness.report("sessions_final_per_second", figures.get(FINAL));
        harness.report("sessions_mirror_cpu_micros", figures.get(ThroughSessions.MIRROR_CPU));
        harness.report("sessions_first_minute_cpu_micros", figures.get(ThroughSessions.FIRST_MINUTE_CPU));
        harness.report("sessions_players_cpu_micros", figures.get(ThroughSessions.PLAYER_CPU));
    }
}
