package dev.mirrorwarp.server;

import static dev.mirrorwarp.server.Diary.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.FinalHandler;
import dev.mirrorwarp.client.MirrorClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Worlds that a release has stored must go on opening. If this fails, raise the format and keep reading the old one. Only a
 * format that was never released may have its fixture written anew:
 *
 * <pre>mvn -pl server -am test -Dtest='FormatTest#write*' -DwriteFixture=true -Dsurefire.failIfNoSpecifiedTests=false</pre>
 */
@Timeout(60)
class FormatTest {
    private static final Path FIXTURE = Path.of("src/test/resources/format-1");

    @TempDir
    Path folder;

    @Test
    void worldOfFormatOneOpensWhole() throws Exception {
        Path data = Diary.copy(FIXTURE.resolve("data"), folder);
        List<String> guest = Files.readAllLines(FIXTURE.resolve("guest.txt"));
        List<String> handled = new CopyOnWriteArrayList<>();

        try (MirrorServer server = Diary.server(data, (effect, id, room) -> handled.add(effect.line()))
                        .start();
                MirrorClient ann = Diary.join(server, guest.get(1))) {
            Diary.write(ann, numbers(10, 11));

            assertThat(ann.player().toString()).isEqualTo(guest.get(0));
            assertThat(Diary.finalLines(server)).isEqualTo(numbers(0, 11));
            Diary.await(() -> handled.contains("line 10"));
            assertThat(handled).isEqualTo(numbers(7, 11));
        }
    }

    /** Ten lines, a seated guest, and three effects that are yet to be handled. */
    @Test
    @EnabledIfSystemProperty(named = "writeFixture", matches = "true")
    void writeFixture() throws Exception {
        FinalHandler<Diary.Written> failing =
                (effect, id, room) -> assertThat(effect.line()).isNotEqualTo("line 7");
        Path data = Files.createDirectories(FIXTURE.resolve("data"));
        try (MirrorServer server = Diary.server(folder, failing).start();
                MirrorClient ann = Diary.join(server)) {
            Diary.write(ann, numbers(0, 10));
            Files.writeString(FIXTURE.resolve("guest.txt"), ann.player() + "\n" + ann.token() + "\n");
        }
        assertThat(Diary.copy(folder, data).toFile().list()).containsExactlyInAnyOrder("format", "lock", "world.db");
    }
}
