package dev.mirrorwarp.cli.dev;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.cli.web.Browser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Follows docs/steps.md: puts its blocks into a new project, and runs that. */
@Timeout(240)
class StepsGuideTest {
    private static final String IS_DRAWN_AT_THE_RIGHT_WALL =
            "return document.querySelector('canvas').getContext('2d').getImageData(399, 0, 1, 400).data.some(Boolean)";

    @TempDir
    Path folder;

    @Test
    void itsTestsPass() throws Exception {
        Project project = project();
        Guide.addTests(folder, guide());
        project.build();

        assertThat(ProjectTests.run(folder)).isEqualTo(4);
    }

    @Test
    void itsPagePlays() throws Exception {
        List<String> news = new CopyOnWriteArrayList<>();
        try (Browser browser = new Browser(800, 600);
                DevServer server = new DevServer(project(), 0, news::add)) {
            browser.open(server.mesh().server(0).pageUrl());
            eventually(() -> assertThat(browser.texts("p")).containsExactly("Arrows skate, and Space dashes."));
            assertThat(browser.script(IS_DRAWN_AT_THE_RIGHT_WALL)).isEqualTo(false);

            browser.actions().keyDown(Keys.ARROW_RIGHT).sendKeys(" ").perform();

            eventually(() -> assertThat(browser.texts("p")).containsExactly("You dashed."));
            eventually(
                    () -> assertThat(browser.script(IS_DRAWN_AT_THE_RIGHT_WALL)).isEqualTo(true));
            assertThat(browser.errors()).isEmpty();
            assertThat(news).isEmpty();
        }
    }

    private Project project() throws IOException {
        return Guide.project(folder, guide().substring(0, guide().indexOf(Guide.TEST_HEADING)));
    }

    private static String guide() throws IOException {
        return Files.readString(Path.of("../docs/steps.md"));
    }
}
