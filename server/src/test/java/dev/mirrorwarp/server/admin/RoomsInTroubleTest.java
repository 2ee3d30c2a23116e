package dev.mirrorwarp.server.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.server.Backend.Outcome;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Receipt.Fate;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An embedded server whose rooms run away, fall behind or sleep, as its admin port shows and mends them. */
@Timeout(180)
class RoomsInTroubleTest {
    enum Act {
        COUNT,
        LOOP,
        RECURSE,
        ALLOCATE,
        RECURSE_IN_A_TIMER,
        REPEAT_A_COSTLY_TIMER
    }

    record Order(Act act) {}

    record Wave() {}

    record Costly() {}

    private static final Table<Integer, Integer> COUNT =
            Table.of("count", Integer.class, Integer.class).orElse(0);
    private static final Game GAME = Game.builder("trouble")
            .table(COUNT)
            .command(Wave.class, (wave, world) -> perform(Act.COUNT, world))
            .serverCommand(Order.class, (order, world) -> perform(order.act, world))
            .timer(Order.class, (order, world) -> perform(order.act, world))
            .timer(Costly.class, (costly, world) -> LockSupport.parkNanos(20_000_000))
            .build();

    @TempDir
    Path folder;

    private MirrorServer server;
    private AdminClient admin;

    @BeforeEach
    void start() {
        server = AdminClient.server(GAME).dataDirectory(folder).start();
        admin = new AdminClient(server);
    }

    @AfterEach
    void stop() {
        server.kill();
    }

    @Test
    void anEndlessRuleQuarantinesItsRoomUntilItIsReleased() throws Exception {
        assertThat(order("cellar", Act.COUNT)).isEqualTo(Outcome.APPLIED);
        assertThat(admin.metric("runaways_total")).isZero();

        assertThat(order("cellar", Act.LOOP)).isEqualTo(Outcome.FAILED);

        admin.awaitMetric("rooms_quarantined", rooms -> rooms == 1);
        admin.awaitMetric("runaways_total", runaways -> runaways == 1);
        assertThatThrownBy(() -> order("cellar", Act.COUNT)).hasMessageContaining("quarantined");
        assertThat(order("hall", Act.COUNT)).isEqualTo(Outcome.APPLIED);

        assertThat(operate("release", "cellar", "first")).isEqualTo("APPLIED");

        admin.awaitMetric("rooms_quarantined", rooms -> rooms == 0);
        assertThat(order("cellar", Act.COUNT)).isEqualTo(Outcome.APPLIED);
        assertThat(countIn("cellar")).isEqualTo(2);
        assertThat(operate("release", "cellar", "first")).isEqualTo("APPLIED");
        assertThat(operate("release", "cellar", "second")).isEqualTo("REJECTED");
    }

    @Test
    void anErrorFailsItsCommandAndOnlyTheThirdQuarantines() throws Exception {
        assertThat(order("cellar", Act.RECURSE)).isEqualTo(Outcome.FAILED);
        assertThat(order("cellar", Act.ALLOCATE)).isEqualTo(Outcome.FAILED);
        assertThat(order("cellar", Act.COUNT)).isEqualTo(Outcome.APPLIED);

        assertThat(order("cellar", Act.RECURSE)).isEqualTo(Outcome.FAILED);

        admin.awaitMetric("rooms_quarantined", rooms -> rooms == 1);
        assertThat(countIn("cellar")).isEqualTo(1);
        assertThat(admin.get("/status") + admin.get("/metrics")).doesNotContain("cellar", ".java");
        assertThat(admin.post("status", Map.of()).body().toString()).contains("cellar", "RoomsInTroubleTest.java");
    }

    @Test
    void aTimersQuarantineOutlastsARestartAndDeletingTheRoomEndsIt() throws Exception {
        order("cellar", Act.COUNT);
        order("cellar", Act.RECURSE_IN_A_TIMER);
        admin.awaitMetric("rooms_quarantined", rooms -> rooms == 1);

        server.close();
        start();
        admin.awaitMetric("rooms_quarantined", rooms -> rooms == 1);

        assertThat(operate("delete", "cellar", "first")).isEqualTo("APPLIED");

        admin.awaitMetric("rooms_quarantined", rooms -> rooms == 0);
        assertThat(countIn("cellar")).isZero();
        assertThat(operate("delete", "cellar", "second")).isEqualTo("REJECTED");
        assertThat(order("cellar", Act.COUNT)).isEqualTo(Outcome.APPLIED);
        assertThat(admin.metric("runaways_total")).isZero();
    }

    @Test
    void aCostlyTimerIsSlowedWhileAnotherRoomPlays() throws Exception {
        try (MirrorClient player =
                MirrorClient.join(Plan.at(server.pageUrl().toString()).room("hall"))) {
            assertThat(admin.metric("slowdowns_total")).isZero();

            order("mill", Act.REPEAT_A_COSTLY_TIMER);

            admin.awaitMetric("slowdowns_total", slowdowns -> slowdowns > 0);
            for (int wave = 0; wave < 10; wave++) {
                assertThat(player.request(new Wave()).get().fate()).isEqualTo(Fate.FINAL);
            }
            assertThat(order("mill", Act.COUNT)).isEqualTo(Outcome.APPLIED);
            assertThat(admin.metric("rooms_quarantined")).isZero();
        }
    }

    @Test
    void anIdleRoomSleepsAndWakesForACommand() throws Exception {
        order("hall", Act.COUNT);
        admin.awaitMetric("rooms_awake", rooms -> rooms == 1);

        admin.awaitMetric("rooms_awake", rooms -> rooms == 0);
        double wakes = admin.metric("room_wakes_total");
        assertThat(admin.metric("rooms")).isEqualTo(1);

        order("hall", Act.COUNT);

        admin.awaitMetric("room_wakes_total", total -> total == wakes + 1);
        assertThat(countIn("hall")).isEqualTo(2);
    }

    private Outcome order(String room, Act act) throws Exception {
        return server.backend()
                .submit(room, UUID.randomUUID().toString(), new Order(act))
                .get()
                .outcome();
    }

    private String operate(String endpoint, String room, String key) throws Exception {
        return admin.post(endpoint, Map.of("room", room, "key", key)).text("outcome");
    }

    private int countIn(String room) throws Exception {
        return server.backend().read(room, state -> state.get(COUNT, 0)).get();
    }

    private static void perform(Act act, World world) {
        switch (act) {
            case COUNT -> world.put(COUNT, 0, world.get(COUNT, 0) + 1);
            case LOOP -> {
                // It uses the world, where any JVM can end it. An embedded game has no checkpoints.
                while (world.get(COUNT, 0) >= 0) {
                    LockSupport.parkNanos(1_000_000);
                }
            }
            case RECURSE -> world.put(COUNT, 0, sumFrom(0, world));
            case ALLOCATE -> world.put(COUNT, 0, new long[Integer.MAX_VALUE].length);
            case RECURSE_IN_A_TIMER -> world.schedule(Duration.ofMillis(1), new Order(Act.RECURSE));
            case REPEAT_A_COSTLY_TIMER -> world.repeat("mill", Duration.ofMillis(1), new Costly());
        }
    }

    private static int sumFrom(int key, World world) {
        return key == Integer.MAX_VALUE ? 0 : world.get(COUNT, key) + sumFrom(key + 1, world);
    }
}
