package dev.mirrorwarp.server.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.server.MirrorServer;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
@SuppressWarnings("SameNameButDifferent") // Two versions of one game.
class RetryAfterUpgradeTest {
    private static final class One {
        record Buy(int gold) {}

        static final Game GAME = Game.builder("shop")
                .serverCommand(Buy.class, (buy, world) -> {})
                .build();
    }

    private static final class Two {
        record Buy(int gold, int count) {}

        static final Game GAME = Game.builder("shop")
                .version(2)
                .serverCommand(Buy.class, (buy, world) -> {})
                .build();
    }

    @Test
    void theBackendLearnsWhatBecameOfACommandWhoseRecordHasChanged(@TempDir Path folder) throws Exception {
        try (MirrorServer old =
                AdminClient.server(One.GAME).dataDirectory(folder).start()) {
            old.backend().submit("hall", "purchase", new One.Buy(5)).get();
        }

        try (MirrorServer server =
                AdminClient.server(Two.GAME).dataDirectory(folder).start()) {
            AdminClient admin = new AdminClient(server);
            AdminClient.Reply retry = admin.post(
                    "submit",
                    Map.of(
                            "room",
                            "hall",
                            "key",
                            "purchase",
                            "command",
                            "Buy",
                            "value",
                            Map.of("gold", 5, "count", 1)));
            AdminClient.Reply used = admin.post("answer", Map.of("room", "hall", "key", "purchase"));
            AdminClient.Reply unused = admin.post("answer", Map.of("room", "hall", "key", "other"));

            assertThat(retry.status()).isEqualTo(400);
            assertThat(retry.text("error")).contains("APPLIED");
            assertThat(used.text("answered")).isEqualTo("true");
            assertThat(used.text("outcome")).isEqualTo("APPLIED");
            assertThat(unused.text("answered")).isEqualTo("false");
        }
    }
}
