package dev.mirrorwarp.bench.wan;

import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Schedule;
import dev.mirrorwarp.bench.harness.Spread;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.harness.TrialSpec;
import dev.mirrorwarp.bench.peers.AeronNode;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Compares the 99th percentile of a strike's delay with that of the better of Aeron and JGroups as they ship, and with
 * that of a modified Aeron.
 */
public final class WanStudy implements Study {
    private static final Harness.Target TARGET = Harness.Target.atMost(0.45);

    @Override
    public void run(Harness harness) throws IOException, InterruptedException {
        List<Spread> p99 = harness
                .inTurn(
                        harness.isQuick() ? Schedule.ofSeconds(2, 2, 2, 1) : Schedule.ofSeconds(4, 3.5, 3, 2),
                        TrialSpec.of("wan_mirrorwarp", MirrorwarpWan.class),
                        TrialSpec.of("wan_jgroups", JGroupsWan.class),
                        aeron("wan_aeron", AeronWan.Remedy.STRIPED),
                        aeron("wan_aeron_go_back_n", AeronWan.Remedy.GO_BACK_N))
                .stream()
                .map(figures -> figures.get("p99_ms"))
                .toList();
        Spread bestPeer = Collections.min(p99.subList(1, 3), Comparator.comparingDouble(Spread::median));
        harness.judge("wan_p99_vs_best_peer", p99.get(0).over(bestPeer), TARGET);
        harness.judge("wan_p99_vs_aeron_go_back_n", p99.get(0).over(p99.get(3)), TARGET);
    }

    private static TrialSpec aeron(String name, AeronWan.Remedy remedy) {
        return AeronNode.withJvmOptions(TrialSpec.of(name, AeronWan.class, remedy));
    }
}
