package dev.mirrorwarp.cli.story;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static dev.mirrorwarp.story.stage.PageModel.ONLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.cli.serve.Launch;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.story.stage.Commands;
import dev.mirrorwarp.story.stage.PageModel;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Receipt;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens a data directory that {@code serve} wrote at commit a6b3a5a, with three performances. In "running", Ada has taken the lamp,
 * counted once and gone to the yard, and Bo has spoken and left. In "unbegun", Bo was chosen, and his player left. "finished" is over.
 */
@Timeout(120)
class StoredStoryTest {
    private static final Path FIXTURE = Path.of("src/test/resources/format-1-story");

    private final Properties guests = new Properties();

    @TempDir
    Path folder;

    @BeforeEach
    void copyFixture() throws IOException {
        Files.createDirectory(folder.resolve("data"));
        for (String name : List.of("m.toml", "story.yaml", "data/format", "data/world.db")) {
            Files.copy(FIXTURE.resolve(name), folder.resolve(name));
        }
        try (Reader reader = Files.newBufferedReader(FIXTURE.resolve("guests.properties"))) {
            guests.load(reader);
        }
    }

    @Test
    void itsPerformancesFinishAsTheyBeganThoughTheStoryIsThenEdited() throws Exception {
        start().close();
        editStory();

        try (MirrorServer server = start();
                MirrorClient ada = join(server, "running", "ada");
                MirrorClient stranger = join(server, "running", "");
                MirrorClient reader = join(server, "finished", "ada");
                MirrorClient chooser = join(server, "unbegun", "bo");
                MirrorClient newcomer = join(server, "new", "")) {
            assertThat(List.of(ada, reader, chooser))
                    .allMatch(client -> titleAt(client).equals("The Lamp"));
            assertThat(titleAt(newcomer)).isEqualTo("The Torch");
            assertThat(bookOf(reader)).contains("Ada takes the lamp.").endsWith("Light, after 0 steps.\n");
            assertThat(chooser.get(PageModel.CAST, "bo")).isEqualTo(new PageModel.Seat(chooser.player(), false, false));
            assertThat(stranger.request(new Commands.Choose("bo")).get().fate()).isEqualTo(Receipt.Fate.REFUSED);
            assertThat(ada.get(PageModel.PARTS, ada.player()).secret()).isEqualTo("Ada hid the oil.");
            assertThat(ada.scan(PageModel.LINES).values())
                    .map(PageModel.Line::text)
                    .contains("That makes 1.", "Mind the cat.");

            ada.send(new Commands.Act(Commands.Verb.DO, "action light it", ""));

            eventually(() -> assertThat(bookOf(ada))
                    .containsSubsequence(
                            "Ada takes the lamp.",
                            "**Bo:** Mind the cat.",
                            "Ada strikes a match.",
                            "Light, after 1 steps."));
        }
    }

    /** It holds no copy of its story, so only the same file can give it one. */
    @Test
    void itIsRefusedUnharmedIfTheStoryIsEditedFirst() throws IOException {
        editStory();

        assertThatThrownBy(this::start).hasMessageContaining("is unchanged");
    }

    private MirrorServer start() {
        return Launch.start(folder.resolve("m.toml"), Map.of());
    }

    private void editStory() throws IOException {
        Path story = folder.resolve("story.yaml");
        Files.writeString(
                story,
                Files.readString(story)
                        .replace("lamp", "torch")
                        .replace("Lamp", "Torch")
                        .replace("Light,", "Fire,"));
    }

    /** As the page does. An empty role makes a new guest. */
    private MirrorClient join(MirrorServer server, String room, String role) throws Exception {
        MirrorClient client = MirrorClient.join(
                Plan.at(server.pageUrl().toString()).room(room).token(guests.getProperty(room + "." + role, "")));
        if (client.find(PageModel.PLAYBILL, ONLY).isEmpty()) {
            client.request(new Commands.Open()).get();
        }
        return client;
    }

    private static String titleAt(MirrorClient client) {
        return client.get(PageModel.PLAYBILL, ONLY).title();
    }

    private static String bookOf(MirrorClient client) {
        return client.scan(PageModel.BOOK).values().stream()
                .map(PageModel.Passage::text)
                .collect(Collectors.joining());
    }
}
