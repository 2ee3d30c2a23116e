package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.client.MirrorClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A {@code serve} process whose world is twice the size of its heap. */
@Timeout(300)
class ServeLargeWorldTest {
    private static final int HEAP_MEGABYTES = 64;
    private static final int ROWS = 25;
    private static final int ROOMS = 2 * (HEAP_MEGABYTES << 20) / (ROWS * Unruly.ROW_LENGTH);
    private static final int ROOMS_AT_ONCE = 8;

    @TempDir
    Path folder;

    private UnrulyMesh mesh;

    @BeforeEach
    void configure() throws Exception {
        mesh = new UnrulyMesh(folder, List.of("a"), HEAP_MEGABYTES);
    }

    @AfterEach
    void killAll() throws InterruptedException {
        mesh.killAll();
    }

    @Test
    void itGrowsRestartsAndIsExportedAndImported() throws Exception {
        mesh.serve(List.of("a"));
        for (int first = 0; first < ROOMS; first += ROOMS_AT_ONCE) {
            List<CompletableFuture<String>> answers = IntStream.range(first, Math.min(ROOMS, first + ROOMS_AT_ONCE))
                    .mapToObj(this::fill)
                    .toList();
            assertThat(answers).map(CompletableFuture::join).allMatch(answer -> answer.contains("APPLIED"));
        }
        assertIsWhole(mesh);

        mesh.killAll();
        mesh.serve(List.of("a"));
        assertIsWhole(mesh);

        Path file = folder.resolve("world.json");
        Run export = mesh.run("a", "export", file.toString());
        assertThat(export.status()).as(export.out()).isZero();
        assertThat(Files.size(file)).isGreaterThan((long) ROOMS * ROWS * Unruly.ROW_LENGTH);
        mesh.killAll();

        mesh = new UnrulyMesh(Files.createDirectory(folder.resolve("new")), List.of("a"), HEAP_MEGABYTES);
        Run imported = mesh.run("a", "import", file.toString());
        assertThat(imported.status()).as(imported.out()).isZero();
        mesh.serve(List.of("a"));
        assertIsWhole(mesh);
    }

    private CompletableFuture<String> fill(int room) {
        return mesh.post(
                "a",
                "submit",
                "{'room':'room-%s','key':'k','command':'Fill','value':{'rows':%s}}".formatted(room, ROWS));
    }

    private static void assertIsWhole(UnrulyMesh mesh) throws Exception {
        for (int number : List.of(0, ROOMS / 2, ROOMS - 1)) {
            String room = "room-" + number;
            try (MirrorClient client = mesh.join("a", room)) {
                assertThat(client.scan(Unruly.PAGES).values()).hasSize(ROWS).containsOnly(Unruly.page(room));
            }
        }
        GuildMesh.await("all rooms are counted", () -> mesh.metric("a", "rooms") == ROOMS);
        assertThat(mesh.metric("a", "rooms_awake")).isLessThan(ROOMS / 2.0);
        assertThat(mesh.log("a")).doesNotContain("OutOfMemoryError", "ran away");
    }
}
