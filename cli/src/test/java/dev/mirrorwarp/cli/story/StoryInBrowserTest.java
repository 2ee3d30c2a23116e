package dev.mirrorwarp.cli.story;

import static dev.mirrorwarp.cli.story.AuthorInBrowserTest.download;
import static dev.mirrorwarp.cli.web.Browser.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.cli.web.Browser;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.StoryFile;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WrapsDriver;
import org.openqa.selenium.chrome.ChromeDriver;

@Timeout(value = 5, unit = TimeUnit.MINUTES)
class StoryInBrowserTest {
    private static final int CALIFORNIA = 2;
    private static final String MARKUP = "<img src=x onerror=alert(1)> **b**";
    private static final String STORY = """
            title: <i>The Will</i>
            roles:
              ada: {start: hall, secret: Ada swapped the pages.}
              bo: {start: hall, secret: Bo bribed the notary.}
            places:
              hall: {text: "<script>alert(1)</script>", exits: study}
              study: {text: Embers., exits: hall}
            items:
              will: {in: hall, too_late: Quicker fingers have it.}
              seal: {in: study}
            actions:
              burn the will: {when: [you have will, you are in study], do: destroy will, tell: {here: "{actor} burns it."}}
            endings:
              <u>ashes</u>: {when: will is destroyed, text: <b>Nobody</b> inherits.}
              sealed: {when: [ada has will, ada has seal], text: The forgery stands.}
            """;

    @Test
    void twoPeopleOnDifferentMirrorsPlayAStoryToItsEnd() throws Exception {
        Story story = StoryFile.read("will.yaml", new ByteArrayInputStream(STORY.getBytes(UTF_8)));
        try (Browser ada = new Browser(1_200, 800);
                Browser bo = new Browser(400, 800);
                StoryServer storyServer = new StoryServer(0)) {
            storyServer.play(story);
            tapSockets(ada);
            tapSockets(bo);
            ada.open(storyServer.url().resolve("?mirror=milan"));
            ada.find("#roles button");
            ada.find("#invite").click();
            bo.open(URI.create(ada.find("#link").getDomProperty("value") + "&mirror=california"));
            enterByKeyboard(ada, 1, "Ada swapped the pages.");
            enterByKeyboard(bo, 2, "Bo bribed the notary.");
            assertThat(List.of(homeOf(ada), homeOf(bo))).containsExactly("milan", "california");

            bo.find("#speech").sendKeys(MARKUP, Keys.ENTER);
            eventually(() -> assertThat(narration(ada)).contains("Bo: " + MARKUP));

            // Each takes the will before their home can hear of the other.
            storyServer.mesh().setLatencyMillis(2_000);
            long start = System.currentTimeMillis() + 3_000;
            takeTheWillAt(ada, start);
            takeTheWillAt(bo, start + 400);
            eventually(() -> assertThat(narration(bo)).endsWith("Ada takes the will.", "Quicker fingers have it."));
            storyServer.mesh().setLatencyMillis(180);
            assertThat(bo.script("return window.everTold.includes('You take the will.')"))
                    .isEqualTo(true);
            assertThat(narration(bo)).doesNotContain("You take the will.");
            assertThat(bo.texts("#inventory h4")).isEmpty();

            List<String> before = narration(bo);
            bo.reload();
            eventually(() -> assertThat(narration(bo)).isEqualTo(before));
            assertThat(bo.errors()).isEmpty();

            storyServer.mesh().server(CALIFORNIA).close();
            eventually(() -> assertThat(homeOf(bo)).isIn("milan", "frankfurt"));
            assertThat(narration(bo)).isEqualTo(before);
            bo.open(URI.create(String.valueOf(bo.script("return location.href")).replace("california", "frankfurt")));
            eventually(() -> assertThat(homeOf(bo)).isEqualTo("frankfurt"));
            bo.find("[aria-label='Go to the study']").click();
            eventually(() -> assertThat(bo.texts("#place")).containsExactly("The study"));
            ada.find("[aria-label='Go to the study']").sendKeys(Keys.ENTER);
            ada.find("#actions button").sendKeys(Keys.ENTER);

            for (Browser page : List.of(ada, bo)) {
                assertThat(page.find("#ending").getText()).isEqualTo("<u>ashes</u>");
                assertThat(page.texts(":focus, #epilogue")).containsExactly("<u>ashes</u>", "<b>Nobody</b> inherits.");
                assertThat(narration(page).get(0)).endsWith("<script>alert(1)</script>");
                assertThat(page.texts("body :is(img, script, i, u)")).isEmpty();
            }
            assertThat(ada.errors()).isEmpty();
            assertThat(download(ada))
                    .isEqualTo(download(bo))
                    .contains("**Bo:** \\<img src=x onerror=alert(1)\\> \\*\\*b\\*\\*", "Ada burns it.")
                    .doesNotContain("Bo takes");
            assertThat(everythingSentTo(ada)).contains("swapped").doesNotContain("bribed", "forgery");
            assertThat(everythingSentTo(bo)).contains("bribed").doesNotContain("swapped", "forgery");
        }
    }

    private static void enterByKeyboard(Browser page, int role, String secret) {
        page.find("#roles li:nth-child(" + role + ") button").sendKeys(Keys.ENTER);
        assertThat(page.find("#wings .secret p").getText()).isEqualTo(secret);
        page.actions().sendKeys(Keys.TAB, Keys.ENTER).perform();
        page.find("#exits button");
    }

    private static void takeTheWillAt(Browser page, long epochMillis) {
        WebElement take = page.find("[aria-label='Take: The will']");
        page.script("""
                const [button, at] = arguments;
                const log = document.querySelector("#narration");
                window.everTold = "";
                new MutationObserver(() => (window.everTold += log.innerText)).observe(log, { childList: true });
                setTimeout(() => button.click(), at - Date.now());
                """, take, epochMillis);
    }

    private static List<String> narration(Browser page) {
        return page.texts("#narration p");
    }

    private static String homeOf(Browser page) {
        return String.valueOf(page.find("#home").getDomProperty("title"));
    }

    /** Has the tab keep every byte that reaches it on any socket, across reloads. */
    private static void tapSockets(Browser page) {
        ChromeDriver driver = (ChromeDriver) ((WrapsDriver) page.script("return document.body")).getWrappedDriver();
        driver.executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", """
                window.WebSocket = class extends WebSocket {
                  constructor(...address) {
                    super(...address);
                    this.addEventListener("message", ({ data }) => {
                      sessionStorage.heard = (sessionStorage.heard ?? "") + new TextDecoder().decode(data);
                    });
                  }
                };
                """));
    }

    private static String everythingSentTo(Browser page) {
        return (String) page.script("return sessionStorage.heard");
    }
}
