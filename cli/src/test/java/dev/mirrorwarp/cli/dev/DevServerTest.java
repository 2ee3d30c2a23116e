package dev.mirrorwarp.cli.dev;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.cli.web.Browser;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.client.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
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
            edit(RULES, "record Scored(PlayerId player) {}", "record Scored(PlayerId winner) {");
            devServer.refresh();
            assertThat(devServer.status().failure()).contains("Rules.java:");
            join(devServer).close();
            assertThat(devServer.status().findings()).isEmpty();

            edit(RULES, "winner) {", "winner) {}");
            edit(RULES, "world.random(SIZE - 40)", "Math.random()");
            devServer.refresh();
            join(devServer).close();

            assertThat(devServer.status().failure()).isEmpty();
            assertThat(folder.resolve(Project.TYPES)).content().contains("readonly winner: string");
            assertThat(devServer.status().findings())
                    .anyMatch(finding -> finding.matches("Rules.java:[0-9]+: a rule calls Math.random.*"))
                    .anyMatch(finding -> finding.contains("wrote differently") && finding.contains("table coins"));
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

            edit(Project.PAGES + "/index.html", "<canvas", "<h2>Saved</h2><canvas");
            devServer.refresh();
            browser.reload();
            assertThat(browser.texts("h2")).containsExactly("Saved");
            assertThat(devServer.status().edition()).isEqualTo(1);
            assertThat(news).isEmpty();

            browser.open(devServer.url());
            eventually(() -> assertThat(browser.texts("iframe[src]")).hasSize(3));
            assertThat(browser.texts("#verdict")).containsExactly("The determinism checks have found nothing.");
            assertThat(browser.errors()).isEmpty();
        }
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
