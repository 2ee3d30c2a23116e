package dev.mirrorwarp.cli.web;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.protocol.Farewell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.slf4j.LoggerFactory;

@Timeout(180)
class ConsoleInBrowserTest {
    record Grant(PlayerId player, long gold) {}

    private static final String TOKEN = "t".repeat(32);
    private static final String MARKUP = "<img src=x onerror=alert(1)> & \"#";
    private static final Table<PlayerId, Long> GOLD = Table.of("gold", PlayerId.class, Long.class);
    private static final Game GAME = Game.builder("shop")
            .table(GOLD)
            .serverCommand(Grant.class, (grant, world) -> world.put(GOLD, grant.player, grant.gold))
            .build();

    private static final Logger AUDIT = (Logger) LoggerFactory.getLogger(MirrorServer.class.getName() + ".audit");
    private static final List<String> LOGGED = new CopyOnWriteArrayList<>();

    private static Path folder;
    private static Browser browser;
    private static MirrorServer server;
    private static InetSocketAddress admin = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    @BeforeAll
    static void start(@TempDir Path temporary) throws IOException {
        browser = new Browser(1000, 900);
        folder = temporary;
        Files.writeString(Files.createDirectory(folder.resolve("site")).resolve("index.html"), "<title>A site</title>");
        startServer();
        AppenderBase<ILoggingEvent> appender = new AppenderBase<>() {
            @Override
            protected void append(ILoggingEvent event) {
                LOGGED.add(event.getFormattedMessage());
            }
        };
        appender.start();
        AUDIT.addAppender(appender);
    }

    @AfterAll
    static void stop() {
        AUDIT.detachAndStopAllAppenders();
        if (browser != null) {
            browser.close();
            server.kill();
        }
    }

    @Test
    void anOperatorSignsInAndFindsARoom() {
        IntStream.range(100, 160)
                .mapToObj(number -> server.backend().submit("stall-" + number, "k", new Grant(new PlayerId("a"), 1)))
                .toList()
                .forEach(CompletableFuture::join);
        browser.open(console("#view=rooms&token=wrong"));
        expect("#refusal", "does not take that token");
        assertThat(browser.texts("main")).containsExactly("");

        browser.find("#token").sendKeys(TOKEN, Keys.ENTER);
        browser.find("[name=prefix]").sendKeys("stall-");
        eventually(() -> assertThat(browser.texts("tbody a")).hasSize(50).endsWith("stall-149"));
        browser.find("[rel=next]").click();
        eventually(() -> assertThat(browser.texts("tbody a")).hasSize(10).startsWith("stall-150"));
        browser.find("[name=prefix]").sendKeys("x");
        expect("#rooms", "There is no room named stall-x");

        open("rules");
        expect("#rules", "Grant server command");
    }

    @Test
    void eachActionIsConfirmedAndLoggedAndNamesStayText() throws Exception {
        try (MirrorClient client = MirrorClient.join(
                Plan.at(server.pageUrl().toString()).room(MARKUP).token(MARKUP))) {
            open("room&room=" + URLEncoder.encode(MARKUP, StandardCharsets.UTF_8));
            expect("#players", MARKUP);

            begin("Grant");
            browser.find("[name=player]").sendKeys(MARKUP);
            browser.find("[name=gold]").clear();
            browser.find("[name=gold]").sendKeys("9007199254740993", Keys.ENTER);
            expect("dialog", "gold: 9007199254740993");
            assertThat(LOGGED).isEmpty();
            confirm();
            expect("#tables", "9007199254740993");
            assertThat(browser.texts("img")).isEmpty();

            begin("Record");
            confirm();
            expect("#room", "Stop recording");

            begin("Kick");
            confirm();
            assertThat(client.ended().get()).isEqualTo(Farewell.REMOVED);
        }
        begin("Close");
        browser.actions().sendKeys(Keys.ENTER).perform();
        begin("Close");
        confirm();
        expect("#room", "There is no such room.");

        open("bans&player=ada");
        begin("Ban");
        browser.find("[name=reason]").sendKeys(MARKUP, Keys.ENTER);
        confirm();
        expect("#bans", "Reason: " + MARKUP);

        assertThat(LOGGED)
                .allMatch(line -> line.contains("127.0.0.1 asked") && line.contains("APPLIED"))
                .noneMatch(line -> line.contains("9007199254740993"))
                .map(line -> line.split(" ", -1)[3])
                .containsExactly("/v1/submit", "/v1/record", "/v1/kick", "/v1/close", "/v1/ban");
    }

    @Test
    void whatCannotBeSeenInANameIsShownAndTurnsNothingRound() {
        String room = " a\u200b\n\u2069\u202e👩\u200d🚀שלום";
        server.backend()
                .submit(room, "k", new Grant(new PlayerId("b\u202e"), 1))
                .join();
        String view = "room&room=" + URLEncoder.encode(room, StandardCharsets.UTF_8);
        open(view);
        expect("#tables", "\"b\\u202e\"");

        begin("Delete");
        assertThat(browser.script(
                        "return [...document.querySelectorAll('dialog .unseen')].map(mark => mark.dataset.code)"))
                .isEqualTo(List.of("0020", "200b", "000a", "2069", "202e"));
        assertThat(browser.script("return document.querySelector('dialog bdi').textContent"))
                .isEqualTo(room);
        assertThat(browser.script("""
                const name = document.querySelector('dialog bdi');
                const quote = new Range();
                quote.selectNode(name.nextSibling);
                return quote.getBoundingClientRect().left > name.getBoundingClientRect().right - 1""")).as("the closing quote follows the name").isEqualTo(true);
        browser.find("dialog button").click();

        open(view + "&rows=____");
        expect("#tables", "This page is empty now.");
    }

    @Test
    void whatAMirrorSaidIsNotLiveWhileItHangsOrIsDown() {
        open("mesh");
        expect("#liveness", "Live");

        CompletableFuture<Void> resumed = new CompletableFuture<>();
        try {
            var unused = server.engine().call(mirror -> resumed.join());
            expect("body.stale #liveness", "Not live: ");
        } finally {
            resumed.complete(null);
        }
        expect("body:not(.stale) #liveness", "Live");

        server.kill();
        expect("body.stale #liveness", "the mirror does not answer");
        startServer();
        expect("body:not(.stale) #liveness", "Live");
    }

    @Test
    void anotherSiteCanNeitherReadNorFrameIt() {
        browser.open(server.pageUrl());
        String read =
                "return fetch(arguments[0], arguments[1] ? { method: 'POST', body: '{}', headers: { Authorization:"
                        + " arguments[1] } } : {}).then(answer => answer.text(), () => 'refused')";
        assertThat(browser.script(read, console("v1/rooms").toString(), "Bearer " + TOKEN))
                .isEqualTo("refused");
        assertThat(browser.script(read, console("status").toString(), "")).isEqualTo("refused");

        browser.script(
                "const frame = document.body.appendChild(document.createElement('iframe'));"
                        + " frame.src = arguments[0]; return new Promise(loaded => frame.onload = () => loaded(true))",
                console("#token=" + TOKEN).toString());
        browser.enterFrame(0);
        assertThat(browser.texts("#liveness")).isEmpty();
    }

    private static void startServer() {
        server = MirrorServer.builder(GAME)
                .port(0)
                .pages(folder.resolve("site"))
                .dataDirectory(folder.resolve("data"))
                .authenticator(token -> CompletableFuture.completedFuture(new PlayerId(token)))
                .adminListen(admin)
                .adminToken(TOKEN)
                .start();
        admin = server.adminAddress().orElseThrow();
    }

    private static URI console(String rest) {
        return URI.create("http://127.0.0.1:" + admin.getPort() + "/" + rest);
    }

    private static void open(String view) {
        browser.open(console("#token=" + TOKEN + "&view=" + view));
        eventually(() ->
                assertThat((String) browser.script("return location.href")).doesNotContain(TOKEN));
    }

    private static void begin(String verb) {
        browser.find("main button[title^='" + verb + " ']").click();
    }

    private static void confirm() {
        browser.find("dialog .primary").click();
        expect("dialog", "Done.");
        browser.find("dialog button").click();
    }

    private static void expect(String selector, String text) {
        eventually(() -> assertThat(String.join("", browser.texts(selector))).contains(text));
    }
}
