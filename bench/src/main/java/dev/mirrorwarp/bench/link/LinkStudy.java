package dev.mirrorwarp.bench.link;

import dev.mirrorwarp.bench.peers.AeronNode;
import dev.mirrorwarp.bench.stage.Contestant;
import dev.mirrorwarp.bench.stage.Figures;
import dev.mirrorwarp.bench.stage.Schedule;
import dev.mirrorwarp.bench.stage.Stage;
import dev.mirrorwarp.bench.stage.Study;
import dev.mirrorwarp.server.net.Transport;
import java.io.IOException;
import java.util.List;

/** Events delivered to each node each second, beside Aeron, and on Linux beside raw UDP as the limit. */
public final class LinkStudy implements Study {
    private static final String DELIVERED = "delivered_per_second";

    @Override
    public void run(Stage stage) throws IOException, InterruptedException {
        List<Figures> figures = stage.inTurn(
                stage.isQuick() ? Schedule.ofSeconds(12, 1.5, 3, 1) : Schedule.ofSeconds(12, 3, 3, 2),
                Contestant.of("link_mirrorwarp", MirrorwarpLink.class),
                AeronLink.contestant("link_aeron", AeronNode.MTU_BYTES));
        stage.judge(
                "link_vs_aeron",
                figures.get(0).get(DELIVERED).over(figures.get(1).get(DELIVERED)),
                Stage.Target.atLeast(1));
        if (!stage.isQuick()) {
            // Only loopback carries these whole.
            Figures large = stage.inTurn(
                            Schedule.ofSeconds(6, 2, 3, 1), AeronLink.contestant("link_aeron_16_kb", 16_384))
                    .get(0);
            stage.judge(
                    "link_vs_aeron_16_kb",
                    figures.get(0).get(DELIVERED).over(large.get(DELIVERED)),
                    Stage.Target.atLeast(1));
        }
        if (Transport.best() == Transport.EPOLL) {
            stage.inTurn(
                    stage.isQuick() ? Schedule.ofSeconds(2, 0.5, 3, 1) : Schedule.ofSeconds(4, 2, 3, 1),
                    Contestant.of("link_raw_udp", RawUdpLink.class, RawUdpLink.Mode.PLAIN),
                    Contestant.of("link_raw_udp_offloaded", RawUdpLink.class, RawUdpLink.Mode.OFFLOADED));
        }
    }
}
