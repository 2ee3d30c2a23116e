package dev.mirrorwarp.cli.demo;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.arena.Arena;
import dev.mirrorwarp.arena.Point;
import dev.mirrorwarp.cli.local.DataFolder;
import dev.mirrorwarp.cli.web.Browser;
import dev.mirrorwarp.cli.web.ChartLabels;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.client.Plan;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

@Timeout(value = 5, unit = TimeUnit.MINUTES)
class DemoInBrowserTest {
    private static final int MILAN = 0;
    private static final int CALIFORNIA = 2;
    private static final String MARKUP = "<img src=x onerror=f()>";
    private static final Game ENDLESS_ROUND = Arena.game(Map.of("round_seconds", "3600"));

    /** An overloaded mirror refuses commands, but cannot be made to pick this one. */
    private static final String COUNT_COMMANDS_AND_LOSE_THE_FIRST_ENTER = """
            return import("/mirrorwarp/mirrorwarp.js").then(({ Room }) => {
              const { send } = Room.prototype;
              window.sent = {};
              Room.prototype.send = function (name, command) {
                sent[name] = (sent[name] ?? 0) + 1;
                if (name !== "Enter" || sent.Enter > 1) return send.call(this, name, command);
              };
            });
            """;

    @Test
    void twoPlayersOnDifferentMirrorsShareOneGame() throws Exception {
        try (Browser first = new Browser(1_024, 768);
                Browser second = new Browser(1_024, 768);
                Demo demo = new Demo(0, 0);
                Person ada = new Person("Ada", first, demo, MILAN);
                Person bo = new Person(MARKUP, second, demo, CALIFORNIA)) {
            demo.mesh().setLatencyMillis(1_000);
            CompletableFuture<Void> walking = CompletableFuture.runAsync(() -> ada.walkTo(new Point(470, 380)));
            bo.walkTo(new Point(730, 380));
            walking.join();

            Point adaAt = ada.place();
            Point boAt = bo.place();
            ada.shootAt(boAt);
            bo.shootAt(adaAt);
            eventually(() -> assertThat(List.of(ada.health(), bo.health())).containsOnly(80));

            // Both reach the gem long before either's home can hear of the other.
            demo.mesh().setLatencyMillis(2_000);
            long start = System.currentTimeMillis() + 2_000;
            ada.holdAt(start, "KeyD", 700);
            bo.holdAt(start, "KeyA", 700);
            eventually(() -> assertThat(List.of(first, second))
                    .allSatisfy(page -> assertThat(page.texts(".news .final")).hasSize(1)));
            demo.mesh().setLatencyMillis(1_000);

            boolean adaWon = first.texts(".news .final").equals(List.of("Ada took the gem"));
            String winner = adaWon ? "Ada" : MARKUP;
            String loser = adaWon ? MARKUP : "Ada";
            assertThat(second.texts(".news .final"))
                    .isEqualTo(first.texts(".news .final"))
                    .containsExactly(winner + " took the gem");
            assertThat((adaWon ? second : first).texts(".news .retracted")).containsExactly(loser + " took the gem");
            assertThat(ada.scoreboard())
                    .isEqualTo(bo.scoreboard())
                    .containsExactly(winner + "\t2\t0\t0", loser + "\t0\t0\t0");
            for (Browser page : List.of(first, second)) {
                assertThat(page.texts("img")).isEmpty();
                assertThat(page.texts(".hashes h3")).doesNotContain("Final hashes differ");
                assertThat(page.errors()).isEmpty();
            }
        }
    }

    @Test
    void aPlayerStaysTheSameThroughAReloadAMoveAndTheLossOfTheirHome() throws Exception {
        try (Browser browser = new Browser(1_024, 768);
                Demo demo = new Demo(0, 0, ENDLESS_ROUND, DataFolder.temporary());
                Person ada = new Person("Ada", browser, demo, CALIFORNIA)) {
            // Away from the spawn points, where a new seat would put her.
            ada.walkTo(new Point(470, ada.place().y()));
            browser.reload();
            expectPlaying(browser, "California");
            expectControlsToReturnTheKeys(browser, ada);

            browser.duplicateTab();
            browser.find(".door");
            browser.closeTab();
            expectPlaying(browser, "California");
            Point place = ada.place();

            browser.find("#homes button").click();
            expectPlaying(browser, "Milan");
            eventually(() -> assertThat(browser.texts(".hashes h3")).containsExactly("Final hashes agree"));

            press(browser, "Kill Milan");
            expectPlaying(browser, "Frankfurt", "California");
            eventually(() ->
                    assertThat(browser.texts(".hashes code")).startsWith("none").containsOnlyOnce("none"));
            expectStates(browser, "down", "active", "active");
            browser.reload();
            expectPlaying(browser, "Frankfurt", "California");
            browser.find("#homes button").click();
            eventually(() -> assertThat(browser.texts("#detour").get(0)).startsWith("Milan is down, so you play on"));
            expectPlaying(browser, "Frankfurt", "California");
            assertThat(ada.place()).isEqualTo(place);
            press(browser, "Revive Milan");
            expectStates(browser, "active", "active", "active");
            assertThat(ada.scoreboard()).hasSize(1);
        }
    }

    @Test
    void aPhonePlaysByTouchAndItsPageOutlivesAnOverloadAndARestart() throws Exception {
        try (Browser browser = new Browser(500, 700)) {
            browser.becomePhone(320, 568);
            ChartLabels labels = new ChartLabels(browser);
            int port;
            try (Demo demo = new Demo(0, 0, ENDLESS_ROUND, DataFolder.temporary());
                    MirrorClient eyes = MirrorClient.join(
                            Plan.at(demo.mesh().url(MILAN).toString()).room(Demo.ROOM))) {
                port = demo.url().getPort();
                browser.open(demo.url());
                browser.find(".door");
                assertThat(browser.outOfSight(".door :is(h2, input, button), .thumbs > *, nav button, .panel button"))
                        .isEmpty();
                assertThat(browser.script("return document.documentElement.scrollWidth"))
                        .isEqualTo(320L);
                browser.script(COUNT_COMMANDS_AND_LOSE_THE_FIRST_ENTER);
                browser.tap(".door button");
                browser.find(".scores .you");

                playByTouch(browser, eyes);

                setSliders(browser, "max");
                eventually(() -> {
                    assertThat(browser.texts(".mirrors .state"))
                            .contains("overloaded")
                            .doesNotContain("active");
                    assertThat(browser.texts(".outage").get(0)).contains("overloaded", "Lower the sliders");
                    assertThat(labels.all()).anyMatch(label -> label.endsWith("K"));
                    assertThat(labels.unreadable()).isEmpty();
                });
                setSliders(browser, "min");
                expectStates(browser, "active", "active", "active");
                browser.find(".scores .you");
                assertThat(browser.texts(".outage")).containsExactly("");
            }

            expectStates(browser, "unknown", "unknown", "unknown");
            assertThat(browser.texts(".outage").get(0)).contains("Start it again");
            try (Demo again = new Demo(port, 0)) {
                assertThat(again.url().getPort()).isEqualTo(port);
                browser.tap(".door button");
                browser.find(".scores .you");
                expectStates(browser, "active", "active", "active");
            }
        }
    }

    @Test
    void aMirrorServesTheArenaOnItsOwn() {
        try (Browser browser = new Browser(800, 600);
                Demo demo = new Demo(0, 0)) {
            browser.open(demo.mesh().server(MILAN).pageUrl());
            browser.find(".door button").click();

            assertThat(browser.find(".scores .you").getText()).startsWith("Pilot");
            assertThat(browser.errors()).isEmpty();
        }
    }

    private static void playByTouch(Browser browser, MirrorClient eyes) {
        Supplier<Point> place =
                () -> eyes.scan(Arena.POSES).values().iterator().next().at();
        eventually(() -> assertThat(eyes.scan(Arena.POSES)).hasSize(1));
        Point spawn = place.get();

        browser.tap("#stage canvas");
        eventually(() -> assertThat(sent(browser, "Shoot")).isEqualTo(1));
        // The walk takes longer than a reload, so a gun that had stuck would fire again.
        browser.touch(".stick.walk", spawn.x() < 600 ? 0.95 : 0.05, 0.5);
        eventually(() -> assertThat(place.get().distanceTo(spawn)).isGreaterThan(150));
        browser.lift();
        assertThat(sent(browser, "Shoot")).isEqualTo(1);

        browser.touch(".stick.aim", 0.5, 0.05);
        eventually(() -> assertThat(sent(browser, "Shoot")).isGreaterThan(2));
        browser.lift();
        browser.tap(".launch");
        eventually(() -> assertThat(sent(browser, "Launch")).isEqualTo(1));
    }

    private static long sent(Browser browser, String command) {
        return (Long) browser.script("return window.sent[arguments[0]] ?? 0", command);
    }

    /** Sets every slider to its {@code min} or its {@code max}. */
    private static void setSliders(Browser browser, String end) {
        browser.script("""
                for (const slider of document.querySelectorAll("[type=range]")) {
                  slider.value = slider[arguments[0]];
                  slider.dispatchEvent(new Event("change"));
                }
                """, end);
    }

    private static void expectControlsToReturnTheKeys(Browser browser, Person ada) {
        // Loss stays at 0 at the slider's left end. The menu opens, and closes with no new choice.
        Map.of("[name=loss]", Keys.ARROW_RIGHT, "[name=scheme]", Keys.ARROW_DOWN)
                .forEach((control, key) -> {
                    WebElement element = browser.find(control);
                    browser.actions()
                            .moveToElement(element, 4 - element.getSize().width / 2, 0)
                            .click()
                            .sendKeys(Keys.ESCAPE)
                            .perform();
                    String value = element.getDomProperty("value");
                    Point before = ada.place();
                    eventually(() -> {
                        browser.actions()
                                .keyDown(key)
                                .pause(50)
                                .keyUp(key)
                                .pause(200)
                                .perform();
                        assertThat(ada.place()).isNotEqualTo(before);
                    });
                    assertThat(element.getDomProperty("value")).isEqualTo(value);
                });
    }

    private static void press(Browser browser, String button) {
        browser.find("button[aria-label='" + button + "']").click();
    }

    private static void expectStates(Browser browser, String... states) {
        eventually(() -> assertThat(browser.texts(".mirrors .state")).containsExactly(states));
    }

    private static void expectPlaying(Browser browser, String... homes) {
        eventually(() -> {
            assertThat(browser.texts("#homes [aria-pressed=true]")).hasSize(1).isSubsetOf(homes);
            assertThat(browser.texts("#stage .banner")).containsExactly("");
            assertThat(browser.texts(".scores .you .name")).containsExactly("Ada");
        });
    }
}
