package dev.mirrorwarp.server.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.server.admin.AdminClient.Reply;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code /v1/read} of a table that does not fit in one answer. */
@Timeout(120)
class ReadPagesTest {
    record Write(int from, int until, int length) {}

    record Erase(List<Integer> keys) {}

    private static final Table<Integer, String> BEFORE = Table.of("before", Integer.class, String.class);
    private static final Table<Integer, String> NOTES = Table.of("notes", Integer.class, String.class);
    private static final Table<Integer, String> OTHERS = Table.of("others", Integer.class, String.class);
    private static final Game GAME = Game.builder("notes")
            .table(BEFORE)
            .table(NOTES)
            .table(OTHERS)
            .serverCommand(Write.class, (write, world) -> {
                world.put(BEFORE, -1, "not a note");
                world.put(OTHERS, -2, "not a note");
                for (int key = write.from; key < write.until; key++) {
                    world.put(NOTES, key, "x".repeat(write.length));
                }
            })
            .serverCommand(Erase.class, (erase, world) -> erase.keys.forEach(key -> world.remove(NOTES, key)))
            .build();

    private MirrorServer server;
    private AdminClient admin;

    @BeforeEach
    void start(@TempDir Path folder) {
        server = AdminClient.server(GAME).dataDirectory(folder).start();
        admin = new AdminClient(server);
    }

    @AfterEach
    void stop() {
        server.kill();
    }

    @Test
    void pagesHoldEachRowOfTheTableOnceAndNoOther() throws Exception {
        submit("hall", new Write(0, 2_500, 1));
        submit("hallway", new Write(5_000, 5_010, 1));

        List<Reply> pages = pagesFrom("", 1_000);

        assertThat(pages).map(page -> keysOf(List.of(page)).size()).containsExactly(1_000, 1_000, 500);
        assertThat(pages).allSatisfy(page -> assertThat(keysOf(List.of(page))).isSorted());
        assertThat(keysOf(pages).stream().sorted().toList()).isEqualTo(range(0, 2_500));
    }

    @Test
    void aPageOfLargeRowsEndsEarly() throws Exception {
        for (int from = 0; from < 400; from += 20) {
            submit("hall", new Write(from, from + 20, 60_000));
        }

        List<Reply> pages = pagesFrom("", TableReader.MAX_ROWS);

        assertThat(pages).hasSizeGreaterThan(1);
        assertThat(keysOf(pages)).containsExactlyInAnyOrderElementsOf(range(0, 400));
        assertThat(pages.get(1).body().at("/rows/0/value").asString()).hasSize(60_000);
    }

    @Test
    void aChangeBetweenPagesNeitherRepeatsNorSkipsTheRowsThatStay() throws Exception {
        submit("hall", new Write(0, 100, 1));
        Reply first = page("", 40);
        List<Integer> seen = keysOf(List.of(first));
        List<Integer> unseen = new ArrayList<>(range(0, 100));
        unseen.removeAll(seen);

        submit("hall", new Write(0, 100, 2));
        submit("hall", new Erase(seen));
        submit("hall", new Erase(unseen.subList(0, 10)));
        List<Reply> rest = pagesFrom(first.text("next"), 40);

        assertThat(keysOf(rest)).containsExactlyInAnyOrderElementsOf(unseen.subList(10, 60));
        assertThat(rest.get(0).body().findValuesAsString("value")).containsOnly("xx");
        assertThat(rest.get(0).body().get("cut").asLong())
                .isGreaterThan(first.body().get("cut").asLong());
    }

    @Test
    void aBadLimitOrPageIsRefused() throws Exception {
        submit("hall", new Write(0, 1, 1));

        assertThat(page("", 0).status()).isEqualTo(400);
        assertThat(page("", TableReader.MAX_ROWS + 1).status()).isEqualTo(400);
        assertThat(page("not a page!", 1).status()).isEqualTo(400);
    }

    private void submit(String room, Record command) throws Exception {
        assertThat(server.backend()
                        .submit(room, UUID.randomUUID().toString(), command)
                        .get()
                        .outcome())
                .isEqualTo(Backend.Outcome.APPLIED);
    }

    private Reply page(String token, int limit) throws Exception {
        return admin.post("read", Map.of("room", "hall", "table", "notes", "limit", limit, "page", token));
    }

    private List<Reply> pagesFrom(String token, int limit) throws Exception {
        List<Reply> pages = new ArrayList<>();
        String next = token;
        do {
            Reply page = page(next, limit);
            assertThat(page.status()).isEqualTo(200);
            pages.add(page);
            next = page.text("next");
        } while (!next.isEmpty());
        return pages;
    }

    private static List<Integer> keysOf(List<Reply> pages) {
        return pages.stream()
                .flatMap(page -> page.body().get("rows").valueStream())
                .map(row -> row.get("key").asInt())
                .toList();
    }

    private static List<Integer> range(int from, int until) {
        return IntStream.range(from, until).boxed().toList();
    }
}
