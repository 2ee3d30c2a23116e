package dev.mirrorwarp.cli.demo;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.arena.Point;
import dev.mirrorwarp.cli.web.Browser;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 5, unit = TimeUnit.MINUTES)
class DemoInBrowserTest {
    private static final int MILAN = 0;
    private static final int CALIFORNIA = 2;
    private static final String MARKUP = "<img src=x onerror=f()>";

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
                Demo demo = new Demo(0, 0);
                Person ada = new Person("Ada", browser, demo, CALIFORNIA)) {
            browser.reload();
            expectPlaying(browser, "California");

            browser.find("#homes button").click();
            expectPlaying(browser, "Milan");
            eventually(() -> assertThat(browser.texts(".hashes h3")).containsExactly("Final hashes agree"));

            press(browser, "Kill Milan");
            expectPlaying(browser, "Frankfurt", "California");
            eventually(() ->
                    assertThat(browser.texts(".hashes code")).startsWith("none").containsOnlyOnce("none"));
            expectStates(browser, "down", "active", "active");
            press(browser, "Revive Milan");
            expectStates(browser, "active", "active", "active");
            assertThat(ada.scoreboard()).hasSize(1);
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
