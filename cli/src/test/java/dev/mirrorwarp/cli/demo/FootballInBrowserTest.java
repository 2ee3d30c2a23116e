package dev.mirrorwarp.cli.demo;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.cli.local.DataFolder;
import dev.mirrorwarp.cli.web.Browser;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.football.Football;
import dev.mirrorwarp.football.Stick;
import dev.mirrorwarp.football.Team;
import dev.mirrorwarp.wire.client.Plan;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.openqa.selenium.Keys;

@Timeout(value = 3, unit = TimeUnit.MINUTES)
class FootballInBrowserTest {
    private static final int MILAN = 0;

    /** Where the yellow ring of the player's own car is painted, in shares of the canvas's width. */
    private static final String FIND_RING = """
            const canvas = document.querySelector("#game canvas");
            if (!canvas) return [];
            const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            let [x, y, count] = [0, 0, 0];
            for (let i = 0; i < data.length / 4; i++) {
              if (data[4 * i] !== 0xff || data[4 * i + 1] !== 0xe9 || data[4 * i + 2] !== 0x4d) continue;
              x += i % width;
              y += i / width;
              count++;
            }
            return count ? [x / count / width, y / count / width] : [];
            """;

    /** A new seat would have a new car, which faces a goal. Only its driver can turn it. */
    private record Seat(Map<PlayerId, Team> teams, double fullTime, float heading) {}

    @Test
    void aVisitorKeepsTheirSeatThroughTheSwitchAndTheLossOfTheirMirror() throws Exception {
        try (Browser browser = new Browser(900, 700);
                Demo demo = Demo.football(0, 2, DataFolder.temporary());
                MirrorClient witness = MirrorClient.join(
                        Plan.at(demo.mesh().url(MILAN).toString()).room(Demo.ROOM))) {
            eventually(() -> assertThat(witness.scan(Football.TEAMS)).hasSize(3));
            Map<PlayerId, Team> others = witness.scan(Football.TEAMS);
            browser.open(demo.url());
            expectRoute(browser, "You play on the mirror in California.");
            eventually(() -> assertThat(witness.scan(Football.TEAMS)).hasSize(4));
            PlayerId visitor = witness.scan(Football.TEAMS).keySet().stream()
                    .filter(player -> !others.containsKey(player))
                    .findFirst()
                    .orElseThrow();
            Seat seat = drive(browser, witness, visitor);
            assertThat(browser.errors()).isEmpty();

            browser.find("#servers [value='one server']").click();
            expectRoute(browser, "Everyone plays on one server, in Milan.");
            // There would be a delay if a bot had stayed behind.
            eventually(() -> assertThat(browser.texts(".input-delay")).containsExactly("0 ms"));
            assertThat(seatOf(witness, visitor)).isEqualTo(seat);
            seat = drive(browser, witness, visitor);

            browser.find("#servers [value='mirrors']").click();
            expectRoute(browser, "You play on the mirror in California.");
            browser.find("button[aria-label='Kill California']").click();
            expectRoute(browser, "You play on the mirror in Milan.");
            assertThat(seatOf(witness, visitor)).isEqualTo(seat);
            drive(browser, witness, visitor);
            eventually(() -> assertThat(browser.texts(".hashes h3")).containsExactly("Final hashes agree"));

            browser.duplicateTab();
            eventually(() -> assertThat(witness.scan(Football.TEAMS)).hasSize(5));
            browser.closeTab();
            expectRoute(browser, "You play on the mirror in Milan.");
        }
    }

    @Test
    void aMirrorServesTheGameOnItsOwn() {
        try (Browser browser = new Browser(800, 600);
                Demo demo = Demo.football(0, 0, DataFolder.temporary())) {
            browser.open(demo.mesh().server(MILAN).pageUrl());

            expectMotion(browser, () -> browser.actions().keyDown("w").perform());
            assertThat(browser.errors()).isEmpty();
        }
    }

    /** Drives in a circle, which no wall can stop for long, until the car has moved. Returns the seat once the keys are up. */
    private static Seat drive(Browser browser, MirrorClient witness, PlayerId visitor) {
        expectMotion(browser, () -> {
            browser.actions().keyDown(Keys.ARROW_UP).keyDown(Keys.ARROW_LEFT).perform();
            expectStick(witness, visitor, new Stick(-1, 1, false));
        });
        browser.actions().keyUp(Keys.ARROW_UP).keyUp(Keys.ARROW_LEFT).perform();
        expectStick(witness, visitor, Stick.RELEASED);
        eventually(() -> assertThat(browser.texts(".answer").get(0)).matches("[0-9]+ ms"));
        return seatOf(witness, visitor);
    }

    private static void expectMotion(Browser browser, Runnable press) {
        eventually(() -> assertThat(ring(browser)).isNotEmpty());
        List<Double> start = ring(browser);
        press.run();
        eventually(() -> {
            List<Double> now = ring(browser);
            assertThat(now).isNotEmpty();
            assertThat(Math.hypot(now.get(0) - start.get(0), now.get(1) - start.get(1)))
                    .isGreaterThan(0.03);
        });
    }

    private static List<Double> ring(Browser browser) {
        return ((List<?>) browser.script(FIND_RING))
                .stream().map(share -> ((Number) share).doubleValue()).toList();
    }

    private static Seat seatOf(MirrorClient witness, PlayerId visitor) {
        return new Seat(
                witness.scan(Football.TEAMS),
                witness.get(Football.FULL_TIME, Football.ONLY),
                witness.get(Football.CARS, visitor).heading());
    }

    private static void expectStick(MirrorClient witness, PlayerId visitor, Stick stick) {
        eventually(() -> assertThat(witness.get(Football.STICKS, visitor)).isEqualTo(stick));
    }

    private static void expectRoute(Browser browser, String text) {
        eventually(() -> assertThat(browser.texts("#route")).containsExactly(text));
    }
}
