package dev.mirrorwarp.cli.dev;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.cli.web.Browser;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.client.Plan;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 4, unit = TimeUnit.MINUTES)
class DevServerTest {
    record Point(double x, double y) {}

    private static final String RULES = "src/main/java/game/Rules.java";
    private static final Table<Id, Point> COINS = Table.of("coins", Id.class, Point.class);

    private final List<String> news = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @BeforeEach
    void startAGame() {
        Scaffold.write(folder, Template.RACE, "1");
    }

    @Test
    void aBadChangeLeavesTheGameRunningAndARuleThatIsNotDeterministicIsNamed() throws Exception {
        try (DevServer devServer = new DevServer(new Project(folder, new Javac()), 0, news::add)) {
            Optional<InetSocketAddress> console = devServer.mesh().server(0).adminAddress();
            edit(RULES, "record Scored(PlayerId player) {}", "record Scored(PlayerId winner) {");
            devServer.refresh();
            assertThat(devServer.status().failure()).contains("Rules.java:");
            assertThat(stateFor("http://127.0.0.1:1", devServer).body()).contains("Rules.java:");
            assertThat(stateFor("https://example.com", devServer).statusCode()).isEqualTo(403);
            join(devServer).close();
            assertThat(devServer.status().findings()).isEmpty();

            edit(RULES, "winner) {", "winner) {}");
            edit(RULES, "world.random(SIZE - 40)", "Math.random()");
            edit(RULES, "private Rules() {}", "static int grabs;");
            edit(RULES, "world.remove(COINS, grab.coin());", "grabs++;");
            devServer.refresh();
            join(devServer).close();

            assertThat(devServer.status().failure()).isEmpty();
            assertThat(devServer.mesh().server(0).adminAddress())
                    .as("an open console follows the restart")
                    .isEqualTo(console);
            assertThat(folder.resolve(Project.TYPES)).content().contains("readonly winner: string");
            assertThat(devServer.status().findings())
                    .anyMatch(finding -> finding.matches("Rules.java:[0-9]+: a rule calls Math.random.*"))
                    .anyMatch(finding ->
                            finding.startsWith(lineOf(RULES, "grabs++") + ": a rule changes the static field grabs"))
                    .anyMatch(finding ->
                            finding.startsWith(lineOf(RULES, "Math.random") + ": onCreate is not deterministic")
                                    && finding.contains("wrote differently")
                                    && finding.contains("table coins"))
                    .noneMatch(finding -> finding.contains("Join"));
            assertThat(news).anyMatch(line -> line.startsWith("Determinism check: Rules.java"));
        }
    }

    @Test
    void theGamePlaysAndItsPageFollowsItsSource() throws Exception {
        try (Browser browser = new Browser(1_024, 768);
                DevServer devServer = new DevServer(new Project(folder, new Javac()), 0, news::add);
                MirrorClient eyes = join(devServer)) {
            browser.open(devServer.mesh().server(2).pageUrl());
            eventually(() -> assertThat(browser.texts("p").get(0)).startsWith("Score"));
            eventually(() -> assertThat(eyes.scan(COINS)).hasSize(1));
            Point coin = eyes.scan(COINS).values().iterator().next();
            double scale = browser.find("canvas").getSize().width / 400.0;
            browser.actions()
                    .moveToElement(
                            browser.find("canvas"), (int) (scale * (coin.x - 200)), (int) (scale * (coin.y - 200)))
                    .click()
                    .perform();
            eventually(() -> assertThat(browser.texts("p").get(0))
                    .matches("Score [1-9].* on california. You got the coin \\(final\\)."));

            URI page = devServer.mesh().server(2).pageUrl();
            edit(Project.PAGES + "/index.html", "<canvas", "<h2>Saved</h2><canvas");
            devServer.refresh();
            eventually(() -> assertThat(browser.texts("h2")).containsExactly("Saved"));
            assertThat(news).isEmpty();

            // The score is the browser's, and not the tab's.
            browser.replaceTab(page);
            eventually(() -> assertThat(browser.texts("p").get(0)).matches("Score [1-9].*"));

            browser.open(devServer.url());
            eventually(() -> assertThat(browser.texts("iframe[src]")).hasSize(3));
            assertThat(browser.texts("#verdict")).containsExactly("The determinism checks have found nothing.");
            assertThat(browser.errors()).isEmpty();

            browser.open(URI.create(browser.find("a.console[href]").getDomProperty("href") + "&view=room&room=lobby"));
            eventually(() -> assertThat(browser.texts("#players tbody tr")).isNotEmpty());
            assertThat(browser.texts("#room").get(0)).contains("records every room");
            assertThat(browser.errors()).isEmpty();

            browser.open(devServer.mesh().server(2).pageUrl());
            assertThat(browser.script(
                            "return fetch(arguments[0]).then(answer => answer.text(), () => 'refused')",
                            devServer.url().resolve("/dev/consoles").toString()))
                    .as("the console's token, for a page of another origin")
                    .isEqualTo("refused");
        }
    }

    @Test
    void thePageNamesTheLineOfEachMistakeAndCarriesOnOnceItIsMended() throws Exception {
        String script = Project.PAGES + "/main.js";
        edit(RULES, "private Rules() {}", "private Rules() {};;)");
        try (Browser browser = new Browser(500, 800)) {
            int port;
            try (DevServer devServer = new DevServer(new Project(folder, new Javac()), 0, news::add)) {
                port = devServer.url().getPort();
                browser.open(devServer.url());
                expect(browser, "The game does not build", lineOf(RULES, ";;)"));

                edit(RULES, ";;)", "");
                edit(RULES, "world.remove(POSITIONS, world.player())", "Integer.parseInt(\"<img>\")");
                edit(
                        RULES,
                        ".onJoin(",
                        ".onLeave(world -> world.emit(Audience.room(), new Scored(world.player())))\n.onJoin(");
                edit(
                        RULES,
                        ".build();",
                        ".onFinal(Scored.class, (scored, id, room) -> Integer.parseInt(\"none\")).build();");
                edit(script, "let grabbing = false;", "let grabbing = = false;");
                devServer.refresh();
                expect(browser, "The page has an error.", lineOf(script, "= =") + ": SyntaxError");

                edit(script, "= = false;", "= room.table(\"none\");");
                devServer.refresh();
                expect(browser, "The page has an error.", lineOf(script, "\"none\"") + ": TypeError");

                edit(script, "= room.table(\"none\");", "= false;");
                devServer.refresh();
                eventually(() -> assertThat(browser.texts("#problems").get(0)).doesNotContain("main.js"));

                try (MirrorClient visitor = join(devServer)) {
                    visitor.leave().get();
                    expect(browser, "A rule has failed.", lineOf(RULES, "<img>") + ": onLeave failed");
                    expect(browser, "A rule has failed.", lineOf(RULES, "onFinal") + ": onFinal failed");
                }
                assertThat(browser.texts("#problems").get(0)).contains("NumberFormatException", "<img>");

                browser.openTab(devServer.mesh().server(1).pageUrl());
                eventually(() -> assertThat(browser.texts("p").get(0)).startsWith("Score 0 on frankfurt"));
            }

            eventually(() -> assertThat(browser.texts("p")).containsExactly("Reconnecting…"));
            try (DevServer again = new DevServer(new Project(folder, new Javac()), port, news::add)) {
                assertThat(again.isRunning()).isTrue();
                eventually(
                        () -> assertThat(browser.texts("p")).anyMatch(text -> text.startsWith("Score 0 on frankfurt")));
                browser.closeTab();
                expect(browser, "The determinism checks have found nothing.", "");
                eventually(() -> assertThat(browser.texts("iframe[src]")).hasSize(3));
                browser.enterFrame(0);
                eventually(() -> assertThat(browser.texts("p")).anyMatch(text -> text.startsWith("Score 0 on milan")));
            }
        }
    }

    /** The state quotes the game's source, so only a page from this machine may read it. */
    private static HttpResponse<String> stateFor(String origin, DevServer devServer) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(devServer.url().resolve("/dev/state"))
                .version(HttpClient.Version.HTTP_1_1)
                .header("Origin", origin)
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }

    private static void expect(Browser browser, String verdict, String problem) {
        eventually(() -> {
            assertThat(browser.texts("#verdict")).singleElement().asString().startsWith(verdict);
            assertThat(browser.texts("#problems")).singleElement().asString().contains(problem);
        });
    }

    /** Such as {@code Rules.java:57}. */
    private String lineOf(String name, String text) {
        Path file = folder.resolve(name);
        List<String> lines = Assertions.linesOf(file);
        int index = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).contains(text))
                .findFirst()
                .orElseThrow();
        return file.getFileName() + ":" + (index + 1);
    }

    private static MirrorClient join(DevServer devServer) throws Exception {
        return MirrorClient.join(Plan.at(devServer.mesh().url(0).toString()).room("lobby"));
    }

    private void edit(String name, String old, String text) throws IOException {
        Path file = folder.resolve(name);
        assertThat(file).content().contains(old);
        Files.writeString(file, Files.readString(file).replace(old, text));
    }
}
