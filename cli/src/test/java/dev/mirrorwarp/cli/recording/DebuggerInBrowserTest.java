package dev.mirrorwarp.cli.recording;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.cli.web.Browser;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@Timeout(value = 3, unit = TimeUnit.MINUTES)
class DebuggerInBrowserTest {
    @Test
    void aWrongScoreIsTracedToTheRuleAtFault(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("bowls.mwrec");
        RecordedGame game = RecordedGame.open(file, Bowls.record(file));
        try (Browser browser = new Browser(1300, 800)) {
            try (WatchServer server = new WatchServer(game, 0)) {
                browser.open(server.url());
                expectPage(browser, "[[[\"ada\",3]],[]]");
                browser.find("#play").click();
                expectPage(browser, "[[[\"ada\",73]],[[\"ada\",7]]]");

                choose(browser, "#tables", "73");
                eventually(() -> assertThat(browser.texts(".card .change")).containsExactly("went from 3 to 73"));
                assertThat(browser.texts(".card .writer strong")).containsExactly("the rule for Bowl, from ada");
                choose(browser, ".card", "multipliers[ada]7Bowls.java:");
                eventually(() -> assertThat(browser.texts(".card .writer strong"))
                        .endsWith("the rule for Boost, from " + Bowls.SHIFTY));

                browser.find(".card:last-child .link").click();
                expectPage(browser, "[[[\"ada\",3]],[[\"ada\",7]]]");
                browser.find("#back").click();
                expectPage(browser, "[[[\"ada\",3]],[]]");
                browser.find("#forward").click();
                browser.find("#player").sendKeys(Keys.END);
                expectPage(browser, "[[[\"ada\",3]],[[\"" + Bowls.SHIFTY + "\",2]]]");
                browser.find("#scrubber").sendKeys(Keys.HOME);
                expectPage(browser, "[[],[]]");
                assertThat(browser.errors()).isEmpty();

                expectNothingWithoutTheKey(
                        server, URI.create(browser.find("#page").getDomProperty("src")));
            }
            assertThat(browser.find("#trouble").getText()).contains("The command has stopped");
        }
    }

    private static void expectNothingWithoutTheKey(WatchServer server, URI page) throws Exception {
        HttpClient http = HttpClient.newHttpClient();
        HttpRequest state =
                HttpRequest.newBuilder(server.url().resolve("/api/state")).build();
        assertThat(http.send(state, HttpResponse.BodyHandlers.discarding()).statusCode())
                .isEqualTo(403);
        URI play = URI.create("ws://" + page.getAuthority() + "/play");
        assertThatThrownBy(() -> http.newWebSocketBuilder()
                        .buildAsync(play, new WebSocket.Listener() {})
                        .join())
                .hasCauseInstanceOf(WebSocketHandshakeException.class);
    }

    private static void choose(Browser browser, String within, String text) {
        eventually(() -> assertThat(browser.script("""
                const found = [...document.querySelectorAll(`${arguments[0]} button`)].find((each) => each.textContent.includes(arguments[1]));
                found?.click();
                return Boolean(found);
                """, within, text)).isEqualTo(true));
    }

    private static void expectPage(Browser browser, String text) {
        eventually(() -> {
            browser.enterFrame(0);
            assertThat(browser.texts("pre")).containsExactly(text);
        });
        browser.leaveFrame();
    }
}
