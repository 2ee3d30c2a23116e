package dev.mirrorwarp.bench.mirror;

import dev.mirrorwarp.bench.duel.Script;
import dev.mirrorwarp.bench.peers.Crew;
import dev.mirrorwarp.bench.stage.Contestant;
import dev.mirrorwarp.bench.stage.Figures;
import dev.mirrorwarp.bench.stage.Schedule;
import dev.mirrorwarp.bench.stage.Spread;
import dev.mirrorwarp.bench.stage.Stage;
import dev.mirrorwarp.bench.stage.Study;
import dev.mirrorwarp.bench.stage.Trial;
import dev.mirrorwarp.core.link.Network;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Events made final each second, beside total order in datagrams that a real path carries, and in ones that only loopback does. */
public final class MirrorStudy implements Study {
    public static final String FINAL = "final_per_second";

    private static final Stage.Target TARGET = Stage.Target.atLeast(1.5);

    /** Three saturated nodes leave the compiler little of two cores, and it takes about this long. */
    public static Schedule schedule(Stage stage) {
        return stage.isQuick() ? Schedule.ofSeconds(22, 2, 3, 1) : Schedule.ofSeconds(26, 3, 3, 2);
    }

    /** Three mirrors, which are offered so many commands a second. */
    public static Contestant mirrors(String name, Class<? extends Trial> trial, double perSecond) {
        return new DurableMirrors.Plan(Crew.NODES, Script.PLAYERS, 1, perSecond).as(name, trial);
    }

    @Override
    public void run(Stage stage) throws IOException, InterruptedException {
        List<Contestant> contestants = new ArrayList<>(List.of(
                mirrors("mirror_mirrorwarp", DurableMirrors.class, Double.POSITIVE_INFINITY),
                Contestant.of("mirror_jgroups", TotalOrder.class, Network.MAX_DATAGRAM_BYTES)));
        if (!stage.isQuick()) {
            contestants.add(Contestant.of("mirror_jgroups_60_kb", TotalOrder.class, TotalOrder.FASTEST_BUNDLE_BYTES));
        }
        List<Figures> figures = stage.inTurn(schedule(stage), contestants.toArray(Contestant[]::new));
        Spread ours = figures.get(0).get(FINAL);
        stage.judge("mirror_vs_jgroups_total", ours.over(figures.get(1).get(FINAL)), TARGET);
        if (!stage.isQuick()) {
            stage.judge("mirror_vs_jgroups_60_kb", ours.over(figures.get(2).get(FINAL)), TARGET);
        }
    }
}
