package dev.mirrorwarp.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.wire.client.Plan;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.Test;

class PlayerDriverTest {
    /** The JDK's WebSocket may call its listener from inside a send, as when the socket has just broken. */
    @Test
    void newsThatComesFromInsideAStepWaitsUntilThatHasEnded() {
        ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();
        try {
            PlayerDriver driver = new PlayerDriver(Plan.at("ws://127.0.0.1:1"), HttpClient.newHttpClient(), scheduler);
            List<String> order = new ArrayList<>();

            driver.first.run((room, now) -> {
                driver.report((logic, later) -> order.add("received"));
                driver.report((logic, later) -> order.add("closed"));
                room.close();
                order.add("sent");
            });

            assertThat(order).containsExactly("sent", "received", "closed");
        } finally {
            scheduler.shutdownNow();
        }
    }
}
