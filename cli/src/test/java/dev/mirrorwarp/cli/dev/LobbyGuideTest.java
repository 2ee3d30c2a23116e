package dev.mirrorwarp.cli.dev;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.cli.serve.Launch;
import dev.mirrorwarp.cli.web.Browser;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.lobby.Leaderboards;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.sim.kit.TestMesh;
import dev.mirrorwarp.wire.client.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows docs/lobby.md: puts its blocks into a new project, and runs that. */
@Timeout(value = 4, unit = TimeUnit.MINUTES)
class LobbyGuideTest {
    private static final int LAST_STEP = 6;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void eachStepRunsWithoutTheLaterOnes(int step) throws Exception {
        TestMesh mesh = TestMesh.of(projectAfter(step).build().game());

        assertThat(mesh.join("ada", 0, "profile:ada").id().name()).isEqualTo("ada");
    }

    @Test
    void itsTestPassesAndItsJarIsServed() throws Exception {
        Project project = projectAfter(LAST_STEP);
        Guide.addTests(folder, guide());
        project.build();

        assertThat(ProjectTests.run(folder)).isPositive();
        try (MirrorServer server = Launch.start(folder.resolve("mirrorwarp.toml"), Map.of("MIRRORWARP_LISTEN", "0"));
                MirrorClient viewer =
                        MirrorClient.join(Plan.at(server.pageUrl().toString()).room("board:wins"))) {
            assertThat(viewer.scan(Leaderboards.TOP)).containsOnlyKeys(Leaderboards.Season.CURRENT);
        }
    }

    @Test
    void itsPagePlaysEveryStep() throws Exception {
        List<String> news = new CopyOnWriteArrayList<>();
        try (Browser browser = new Browser(1_400, 900);
                DevServer server = new DevServer(projectAfter(LAST_STEP), 0, news::add)) {
            browser.open(server.url());
            eventually(() -> assertThat(browser.texts("iframe[src]")).hasSize(3));
            Player ada = new Player(browser, 0);
            Player bo = new Player(browser, 1);
            Player cy = new Player(browser, 2);

            ada.choose("Rename", "Ada");
            ada.choose("Open race", "");
            ada.expect("#track", "In room-1: 0");
            ada.win();
            ada.expect("#me", "Ada has 25 gold");
            ada.expect("#leaders", "Season 1: Ada 1. Your rank: 1");

            ada.choose("Quick match", "");
            cy.choose("Quick match", "");
            cy.expect("#track", "In match:.*: 0 to 0");
            cy.win();
            cy.expect("#leaders", "Season 1: Ada 1, Guest 1. Your rank: 2");

            for (Player friend : List.of(ada, bo)) {
                friend.choose("Party", "friends");
                friend.expect("#party", "In party:friends");
            }
            cy.choose("Hunt", "");
            bo.choose("Hunt", "");
            bo.expect("#track", "In match:.*: 0 to 0 to 0");
            bo.win();
            ada.expect("#me", "Ada has 50 gold");

            ada.choose("Host", "lava");
            ada.expect("#problem", "the track is sand or ice");
            ada.choose("Host in private", "ice");
            String code = ada.expect("#track", "In custom:.*: 0").split(":", -1)[1];
            bo.choose("Host", "sand");
            bo.expect("#track", "In custom:.*: 0");
            cy.choose("List", "ice");
            cy.expect("#found", "No rooms");
            cy.choose("List", "sand");
            cy.expect("#found", "sand [01]/4");
            cy.choose("Join by code", code);
            cy.expect("#track", "In custom:" + code + ": 0 to 0");

            assertThat(browser.errors()).isEmpty();
            assertThat(news).isEmpty();
        }
    }

    /** One of the frames of the page of {@code dev}. */
    private record Player(Browser browser, int frame) {
        void choose(String button, String typed) {
            browser.enterFrame(frame);
            browser.find("button[name='" + button + "']");
            browser.script("document.querySelector('input').value = arguments[0]", typed);
            browser.find("button[name='" + button + "']").click();
        }

        void win() {
            browser.enterFrame(frame);
            browser.script("for (let i = 0; i < 10; i++) document.querySelector('button[name=Tap]').click()");
            expect("#track", "The race is over");
        }

        String expect(String line, String pattern) {
            browser.enterFrame(frame);
            eventually(() -> assertThat(browser.texts(line))
                    .as("frame %d, whose problem is %s", frame, browser.texts("#problem"))
                    .singleElement()
                    .asString()
                    .matches(pattern));
            return browser.texts(line).get(0);
        }
    }

    private Project projectAfter(int step) throws IOException {
        String text = guide().substring(
                        0, guide().indexOf(step < LAST_STEP ? "## " + (step + 1) + "." : Guide.TEST_HEADING))
                .replaceAll("(?m)^.*// step [^1-" + step + "]$", "");
        return Guide.project(folder, text);
    }

    private static String guide() throws IOException {
        return Files.readString(Path.of("../docs/lobby.md"));
    }
}
