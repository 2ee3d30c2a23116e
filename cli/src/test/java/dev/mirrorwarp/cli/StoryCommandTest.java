package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.cli.serve.Launch;
import dev.mirrorwarp.server.MirrorServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoryCommandTest {
    private static final String STORY = """
            title: Home
            roles: {ada: {start: hall}}
            places: {hall: {exits: yard}, yard: {exits: hall}}
            endings: {out: {when: ada is in yard, text: Fresh air.}}
            """;

    @TempDir
    Path folder;

    @Test
    void checkSumsUpAGoodStory() throws IOException {
        Path file = write("s.yaml", STORY);

        Run run = Run.of("story", "check", file.toString());

        assertThat(run.status()).isZero();
        assertThat(run.out().lines())
                .containsExactly(
                        file + ": no mistakes in \"Home\" (1 role, 0 npcs, 2 places, 0 items, 1 ending)",
                        "",
                        "Ending \"out\": a shortest way has 2 steps",
                        "   1. Ada steps in",
                        "   2. Ada goes to the yard",
                        "",
                        "The search played all 3 states of the story.");
    }

    @Test
    void aWarningStopsOnlyAStrictCheck() throws IOException {
        String file = write("s.yaml", STORY + "intro: We are #1\n").toString();

        Run run = Run.of("story", "check", file);

        assertThat(run.status()).isZero();
        assertThat(run.err()).startsWith(file + ":5: warning: \"#1\" is cut from the text");
        assertThat(run.out()).startsWith(file + ": 1 warning in \"Home\"");
        assertThat(Run.of("story", "check", "--strict", file).status()).isEqualTo(2);
    }

    @Test
    void thePrintedMessagesCanBePastedIntoAStory() throws IOException {
        String messages = Run.of("story", "messages", "ar").out();

        Run run = Run.of(
                "story",
                "check",
                "--strict",
                write("s.yaml", "language: fa\n" + STORY + messages).toString());

        assertThat(run.status()).isZero();
        assertThat(Run.of("story", "messages", "xx").err()).contains("must be one of en, fr");
    }

    @Test
    void everyCommandListsAStorysMistakesAlike() throws IOException {
        String file = write("s.yaml", STORY.replace("t: hall", "t: hal").replace("in yard", "in yrad"))
                .toString();
        String config = write("m.toml", "listen = 0\n[game]\nbuiltin = 'story'\nfile = 's.yaml'")
                .toString();

        for (Run run : List.of(
                Run.of("story", "check", file),
                Run.of("story", "play", file, "--port", "0", "--seconds", "0"),
                Run.of("serve", "--config", config))) {
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err().lines())
                    .containsExactly(
                            file + ":2: unknown place \"hal\"; did you mean \"hall\"?",
                            file + ":4: unknown place \"yrad\"; did you mean \"yard\"?");
        }
    }

    @Test
    void playStartsTheBundledStoryByDefault() {
        Run run = Run.of("story", "play", "--port", "0", "--seconds", "0");

        assertThat(run.status()).isZero();
        assertThat(run.out()).startsWith("\"Low Water\" is at http://127.0.0.1:");
    }

    @Test
    void serveOffersThePageButNeverTheStory() throws Exception {
        Path story = write("tales/s.yaml", "language: it\n" + STORY);
        String toml = "listen = 0\n[game]\nbuiltin = 'story'\nfile = 'tales/s.yaml'\n";

        try (MirrorServer server = Launch.start(write("m.toml", toml), Map.of())) {
            assertThat(Stream.of("", "home.json", "low-water.yaml", "s.yaml", "author/outline.json")
                            .map(path -> get(server.pageUrl().resolve(path)).statusCode()))
                    .containsExactly(200, 200, 404, 404, 404);
            assertThat(get(server.pageUrl().resolve("words.json")).body())
                    .contains("Connessione")
                    .doesNotContain("Fresh air");
        }
        assertThatThrownBy(() -> Launch.start(write("m.toml", toml + "[http]\npages = 'tales'"), Map.of()))
                .hasMessageContaining("anyone could then download " + story);
    }

    /** Each block of YAML in the guide is added to the file, as its reader does. */
    @Test
    void theGuidesStoryHasNoMistakesAtAnyStep() throws IOException {
        String guide = Files.readString(Path.of("../docs/stories.md"));
        List<String> blocks = Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(guide)
                .results()
                .map(block -> block.group(1))
                .toList();
        assertThat(blocks).hasSizeGreaterThan(3);

        Map<String, String> sections = new LinkedHashMap<>();
        Run run = null;
        for (String block : blocks) {
            Pattern.compile("(?m)^(?=\\w)")
                    .splitAsStream(block)
                    .forEach(section -> sections.put(section.substring(0, section.indexOf(':')), section));
            run = checkAsInTheGuide(String.join("", sections.values()));
            assertThat(run.err()).isEmpty();
            assertThat(run.status()).isZero();
        }
        assertThat(guide).contains(run.out().lines().limit(5).collect(Collectors.joining("\n")));
        assertThat(run.out()).doesNotContain("no way");
        String slip = checkAsInTheGuide(blocks.get(0).replace("start: kitchen", "start: kitchin"))
                .err();
        assertThat(slip).isNotBlank();
        assertThat(guide).contains(slip.strip());
    }

    private Run checkAsInTheGuide(String story) throws IOException {
        String file = write("cake.yaml", story).toString();
        Run run = Run.of("story", "check", file);
        return new Run(
                run.status(), run.out().replace(file, "cake.yaml"), run.err().replace(file, "cake.yaml"));
    }

    private static HttpResponse<String> get(URI url) {
        return HttpClient.newHttpClient()
                .sendAsync(HttpRequest.newBuilder(url).build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
