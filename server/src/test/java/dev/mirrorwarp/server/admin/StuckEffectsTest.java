package dev.mirrorwarp.server.admin;

import static dev.mirrorwarp.server.Diary.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.server.MirrorServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A handler that throws or hangs holds up one room, and an operator can see that and end it. */
@Timeout(120)
class StuckEffectsTest {
    record Say(String text) {}

    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final CountDownLatch never = new CountDownLatch(1);
    private final AtomicInteger interruptions = new AtomicInteger();
    private volatile boolean broken = true;

    private final Game game = Game.builder("crier")
            .serverCommand(
                    Say.class,
                    (say, world) -> Stream.of(say.text.split(" "))
                            .forEach(word -> world.emit(Audience.nobody(), new Say(word))))
            .onFinal(Say.class, (say, id, room) -> handle(say.text))
            .build();

    @TempDir
    Path folder;

    private MirrorServer server;
    private AdminClient admin;

    @BeforeEach
    void start() {
        server = AdminClient.server(game).dataDirectory(folder).start();
        admin = new AdminClient(server);
    }

    @AfterEach
    void stop() {
        server.kill();
    }

    @Test
    void otherRoomsGoOnInOrderAndSkippingFreesTheStuckOne() throws Exception {
        // More than a page of the queue.
        List<String> behind = IntStream.range(0, 600).mapToObj(i -> "c" + i).toList();
        say("cellar", "first poison " + String.join(" ", behind));
        say("hall", "h1");
        say("attic", "a1");
        say("hall", "h2");
        await(() -> heard.size() == 4);

        assertThat(heard).containsExactly("first", "h1", "a1", "h2");
        assertThat(admin.metric("effects_stuck")).isEqualTo(601);
        assertThat(admin.get("/status")).contains("stuck effects").doesNotContain("cellar");
        assertThat(admin.problemsInFull())
                .singleElement()
                .asString()
                .contains("room \"cellar\": 601")
                .doesNotContain("planted");
        JsonNode stuck =
                admin.post("effects/list", Map.of()).body().get("effects").get(0);
        assertThat(stuck.toString()).contains("cellar", "Say[text=poison]", "IOException: planted");

        assertThat(admin.post("effects/skip", Map.of("id", "none")).status()).isEqualTo(400);
        assertThat(admin.post("effects/skip", Map.of("id", stuck.get("id").asString()))
                        .status())
                .isEqualTo(200);
        say("cellar", "last");
        await(() -> heard.contains("last"));

        assertThat(heard.subList(4, heard.size() - 1)).isEqualTo(behind);
        assertThat(admin.problems()).isEmpty();
        assertThat(admin.metric("effects_stuck")).isZero();
    }

    @Test
    void aStuckEffectOutlastsARestartAndARetryDoesNotWaitForItsBackOff() throws Exception {
        say("cellar", "poison after");
        say("hall", "h1");
        await(() -> heard.contains("h1"));
        server.close();
        start();
        await(() -> !server.backend().stuckEffects().isEmpty());

        // Backing off alone, these tries would take ten minutes.
        while (server.backend().stuckEffects().get(0).tries() < 30) {
            assertThat(admin.post("effects/retry", Map.of()).status()).isEqualTo(200);
        }
        broken = false;
        server.backend().retryEffects().get();
        await(() -> heard.size() == 3);

        assertThat(heard).containsExactly("h1", "poison", "after");
    }

    @Test
    void aHandlerThatNeverReturnsHoldsUpOnlyItsRoom() throws Exception {
        say("cellar", "hang after");
        say("hall", "h1");
        await(() -> heard.contains("h1"));

        assertThat(heard).containsExactly("h1");
        Backend.StuckEffect stuck = server.backend().stuckEffects().get(0);
        assertThat(stuck.cause()).contains("has not returned");
        assertThat(admin.problemsInFull()).singleElement().asString().contains(stuck.id());

        server.backend().skipEffect(stuck.id()).get();
        await(() -> heard.contains("after") && interruptions.get() == 1);
        assertThat(heard).containsExactly("h1", "after");
        assertThat(server.backend().stuckEffects()).isEmpty();
    }

    private void handle(String word) throws IOException {
        if (word.equals("poison") && broken) {
            throw new IOException("planted");
        } else if (word.equals("hang")) {
            try {
                never.await();
            } catch (InterruptedException e) {
                interruptions.incrementAndGet();
                throw new IOException(e);
            }
        }
        heard.add(word);
    }

    private void say(String room, String words) throws Exception {
        server.backend()
                .submit(room, UUID.randomUUID().toString(), new Say(words))
                .get();
    }
}
