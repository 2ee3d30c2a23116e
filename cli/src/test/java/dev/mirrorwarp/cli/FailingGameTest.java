package dev.mirrorwarp.cli;

import static dev.mirrorwarp.cli.GuildMesh.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.cli.serve.Requests;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.wire.client.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What an operator sees of hooks and handlers that throw, and can do about them. */
@Timeout(120)
class FailingGameTest {
    record Slip() {}

    record Decline() {}

    @TempDir
    Path folder;

    @Test
    void hooksAndServerCommandsThatThrowAreLoggedAndCounted() throws Exception {
        Game game = Game.builder("hooks")
                .closeWhenEmptyFor(Duration.ofSeconds(1))
                .onLeave(world -> {
                    throw new IllegalStateException("slip in onLeave");
                })
                .onClose(world -> {
                    throw new IllegalStateException("slip in onClose");
                })
                .serverCommand(Slip.class, (slip, world) -> {
                    throw new IllegalStateException("slip in a command");
                })
                .serverCommand(Decline.class, (decline, world) -> {
                    throw world.reject("an answer, and no failure");
                })
                .build();
        try (CapturedLog log = new CapturedLog();
                MirrorServer server = builder(game).inMemory().start();
                MirrorClient ann =
                        MirrorClient.join(Plan.at(server.pageUrl().toString()).room("hall"))) {
            server.backend().submit("hall", "first", new Decline()).get();
            server.backend().submit("hall", "second", new Slip()).get();
            ann.leave().get();
            await("the room closes", () -> log.text().contains("onClose"));

            assertThat(log.text())
                    .contains("the rule for Slip failed in hall: java.lang.IllegalStateException: slip in a command")
                    .contains("onLeave failed for " + ann.player()
                            + " in hall: java.lang.IllegalStateException: slip in onLeave")
                    .contains("onClose failed in hall: java.lang.IllegalStateException: slip in onClose")
                    .contains("FailingGameTest.java")
                    .doesNotContain("an answer");
            try (InputStream metrics =
                    URI.create("http://" + adminOf(server) + "/metrics").toURL().openStream()) {
                assertThat(metrics).asString(UTF_8).contains("mirrorwarp_rule_failures_total 3.0");
            }
        }
    }

    @Test
    @SuppressWarnings("try") // The requests are answered for as long as they are open.
    void stuckEffectsAreUnhealthyUntilAnOperatorSkipsThem() throws Exception {
        Game game = Guild.withHandler((effect, id, room) -> {
            throw new IOException("no answer\u001B[2J");
        });
        String config = GuildMesh.configure(folder, "a").toString();
        String token = "t".repeat(32);
        Path tokenFile = folder.resolve("token");
        try (MirrorServer server = builder(game)
                        .adminToken(token)
                        .name("a")
                        .dataDirectory(folder.resolve("a"))
                        .start();
                Requests requests = new Requests(server)) {
            server.backend().submit("hall", "key", new Guild.Announce("poison")).get();
            await("it is stuck", () -> !server.backend().stuckEffects().isEmpty());
            String id = server.backend().stuckEffects().get(0).id();

            assertThat(Run.of("status", adminOf(server)).out())
                    .contains("Unhealthy: a has stuck effects in 1 room")
                    .doesNotContain("hall");
            String[] withToken = {"status", "--token-file=" + tokenFile, adminOf(server)};
            assertThat(Run.of(withToken).err()).contains("there is no such file");
            Files.writeString(tokenFile, "wrong");
            assertThat(Run.of(withToken).out()).contains("401", "with that token");
            Files.writeString(tokenFile, token + "\n");
            Run status = Run.of(withToken);
            assertThat(status.status()).isEqualTo(1);
            assertThat(status.out())
                    .contains("Unhealthy: a has stuck effects in room \"hall\"", id)
                    .doesNotContain("Healthy.");
            assertThat(Run.of("effects", "list", "--config", config).out())
                    .contains(id + " in room \"hall\"", "Announced[text=poison]", "IOException: no answer [2J");
            assertThat(Run.of("effects", "retry", "--config", config).status()).isZero();
            assertThat(Run.of("effects", "skip", "--config", config).status()).isEqualTo(2);
            assertThat(Run.of("effects", "skip", "other", "--config", config).err())
                    .contains("no effect with that id");

            assertThat(Run.of("effects", "skip", id, "--config", config).out()).contains("Skipped " + id);
            assertThat(Run.of("effects", "list", "--config", config).out()).contains("No effect is stuck.");
            await("it is healthy", () -> Run.of("status", adminOf(server)).out().contains("Healthy."));
        }
    }

    private static MirrorServer.Builder builder(Game game) {
        return MirrorServer.builder(game)
                .port(0)
                .adminListen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    private static String adminOf(MirrorServer server) {
        return "localhost:" + server.adminAddress().orElseThrow().getPort();
    }
}
