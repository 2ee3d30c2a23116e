package dev.mirrorwarp.cli.demo;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.cli.local.DataFolder;
import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.football.Football;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Status;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 2, unit = TimeUnit.MINUTES)
class RegionRouterTest {
    private static final int MILAN = 0;
    private static final int CALIFORNIA = 2;

    private final LocalMesh mesh = LocalMesh.behindRelays(Football.game(), hooks -> {}, DataFolder.temporary());
    private final RegionRouter router = new RegionRouter(mesh);

    @AfterEach
    void stop() {
        router.close();
        mesh.close();
    }

    @Test
    void theOneServerIsWhereMostPlayersAreAndNoOtherStandsInForIt() throws Exception {
        try (MirrorClient ada = join(MILAN);
                MirrorClient bo = join(CALIFORNIA);
                MirrorClient cy = join(CALIFORNIA)) {
            expectHome("milan", ada);
            expectHome("california", bo, cy);

            router.useOneServer();
            expectHome("california", ada, bo, cy);
            // A slow machine can only add to these.
            assertThat(ada.roundTrip()).isGreaterThanOrEqualTo(Duration.ofMillis(200));
            assertThat(bo.roundTrip()).isGreaterThanOrEqualTo(Duration.ofMillis(20));

            mesh.kill(CALIFORNIA);
            eventually(() -> assertThat(List.of(ada, bo, cy)).noneMatch(each -> each.status() == Status.PLAYING));
            // Time enough to fail over, if they could.
            Thread.sleep(2_000);
            assertThat(List.of(ada, bo, cy)).noneMatch(each -> each.status() == Status.PLAYING);

            router.useMirrors();
            expectHome("milan", ada, bo, cy);
            mesh.revive(CALIFORNIA);
            expectHome("california", bo, cy);
        }
    }

    private MirrorClient join(int region) throws Exception {
        return MirrorClient.join(Plan.at(router.urls().get(region).toString()).room(Demo.ROOM));
    }

    private static void expectHome(String mirror, MirrorClient... clients) {
        eventually(() -> assertThat(clients)
                .allMatch(client ->
                        client.status() == Status.PLAYING && client.mirror().equals(mirror)));
    }
}
