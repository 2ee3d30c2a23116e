package dev.mirrorwarp.bench.link;

import dev.mirrorwarp.bench.harness.Harness;
import dev.mirrorwarp.bench.harness.Schedule;
import dev.mirrorwarp.bench.harness.Study;
import dev.mirrorwarp.bench.harness.TrialResults;
import dev.mirrorwarp.bench.harness.TrialSpec;
import dev.mirrorwarp.bench.peers.AeronNode;
import dev.mirrorwarp.server.net.Transport;
import java.io.IOException;
import java.util.List;

/** Events delivered to each node each second, beside Aeron, and on Linux beside raw UDP as the limit. */
public final class LinkStudy implements Study {
    private static final String DELIVERED = "delivered_per_second";

    @Override
    public void run(Harness harness) throws IOException, InterruptedException {
        List<TrialResults> figures = harness.inTurn(
                harness.isQuick() ? Schedule.ofSeconds(12, 1.5, 3, 1) : Schedule.ofSeconds(12, 3, 3, 2),
                TrialSpec.of("link_mirrorwarp", MirrorwarpLink.class),
                AeronLink.spec("link_aeron", AeronNode.MTU_BYTES));
        harness.judge(
                "link_vs_aeron",
                figures.get(0).get(DELIVERED).over(figures.get(1).get(DELIVERED)),
                Harness.Target.atLeast(1));
        if (!harness.isQuick()) {
            // Datagrams of this size cross only loopback unfragmented.
            TrialResults large = harness.inTurn(
                            Schedule.ofSeconds(6, 2, 3, 1), AeronLink.spec("link_aeron_16_kb", 16_384))
                    .get(0);
            harness.judge(
                    "link_vs_aeron_16_kb",
                    figures.get(0).get(DELIVERED).over(large.get(DELIVERED)),
                    Harness.Target.atLeast(1));
        }
        if (Transport.best() == Transport.EPOLL) {
            harness.inTurn(
                    harness.isQuick() ? Schedule.ofSeconds(2, 0.5, 3, 1) : Schedule.ofSeconds(4, 2, 3, 1),
                    TrialSpec.of("link_raw_udp", RawUdpLink.class, RawUdpLink.Mode.PLAIN),
                    TrialSpec.of("link_raw_udp_offloaded", RawUdpLink.class, RawUdpLink.Mode.OFFLOADED));
        }
    }
}
