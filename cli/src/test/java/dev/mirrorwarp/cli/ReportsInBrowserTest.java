package dev.mirrorwarp.cli;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.cli.web.Browser;
import dev.mirrorwarp.cli.web.ChartLabels;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The reports, as a newcomer sees them on a phone. */
@Timeout(180)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReportsInBrowserTest {
    private static final String REPLAY = "replay ../examples/skirmish.csv --until ";

    /** The share of a stretch of the first chart, in seconds of its 12, in which a line of this colour is painted. */
    private static final String SHARE_DRAWN = """
            const [colour, from, to] = arguments;
            const canvas = document.querySelector(".uplot canvas");
            const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = document.querySelector(".u-over");
            const columns = [];
            for (let x = offsetWidth * from / 12; x < offsetWidth * to / 12; x++) {
              const { data } = canvas.getContext("2d").getImageData(offsetLeft + x, offsetTop, 1, offsetHeight);
              columns.push(data.some((_, i) => i % 4 === 0 && data[i + 3] > 128
                && colour.every((part, j) => Math.abs(data[i + j] - part) < 30)));
            }
            return Math.round(100 * columns.filter(Boolean).length / columns.length);
            """;

    private static final List<Integer> CALIFORNIAS_GREEN = List.of(0x00, 0x9e, 0x73);

    private final Browser browser = new Browser(500, 800);
    private final ChartLabels labels = new ChartLabels(browser);

    @TempDir
    Path out;

    @AfterAll
    void stop() {
        browser.close();
    }

    @Test
    void aReplayOpensWithItsVerdictAndShowsItsOutages() {
        open(REPLAY + "12000 --crash milan@1000 --restart milan@2000 --isolate california@5000-9000");

        assertThat(browser.texts(".summary strong")).containsExactly("All 3 mirrors agree");
        assertThat(browser.texts(".summary p").get(0)).contains("There were 2 outages");
        assertThat(browser.texts("#section-1 tbody tr"))
                .anyMatch(row -> row.matches("milan\tcrashed\t1\\.0\t[2-4]\\.[0-9]"))
                .anyMatch(row -> row.matches("california\tcut off\t5\\.0\t(9|10)\\.[0-9]"))
                .anyMatch(row -> row.matches("Longest failover of a player\t[0-9.]+ m?s"));
        assertThat(browser.texts("figure:first-child .bands span")).startsWith("milan out", "california out");
        assertThat((Long) browser.script(SHARE_DRAWN, CALIFORNIAS_GREEN, 6, 8.5))
                .isZero();
        assertThat((Long) browser.script(SHARE_DRAWN, CALIFORNIAS_GREEN, 10.5, 11.5))
                .isGreaterThan(80);
    }

    @Test
    void aReplayClaimsNothingForAMirrorThatNeverCameBack() {
        open(REPLAY + "3000 --crash milan@1000");

        assertThat(browser.texts(".summary strong")).containsExactly("The 2 mirrors that are left, of 3, agree");
        assertThat(browser.texts("#section-1 tbody tr")).contains("milan\tcrashed\t1.0\tnever");
    }

    @Test
    void anOutageOfEveryMirrorHasItsLengthThoughGameTimeStoodStill() {
        open(REPLAY + "2000"
                + Stream.of("milan", "frankfurt", "california")
                        .map(mirror -> " --crash " + mirror + "@1000 --restart " + mirror + "@20000")
                        .collect(Collectors.joining()));

        assertThat(browser.texts("#section-1 tbody tr"))
                .filteredOn(row -> row.matches("\\w+\tcrashed\t1\\.0\t2[0-4]\\.[0-9]"))
                .hasSize(3);
    }

    @Test
    void aFewCloseDelaysDoNotCrowdTheirAxis() {
        open(REPLAY + "60");

        assertThat(browser.texts(".summary p").get(0)).contains("No mirror was ever out of service.");
    }

    @Test
    void anExperimentOfOneSeedClaimsNoConfidenceAndOwnsToItsFittedCost() {
        open("experiment rio --seeds 1 --senders 7 --obsolescence 0.5 --shedding ila-rio,on-off --events 100");

        assertThat(browser.texts("body").get(0)).doesNotContain("confidence");
        assertThat(browser.texts(".summary p").get(0)).contains("fitted", "one seed cannot decide");
        assertThat(browser.texts(".claims tbody tr"))
                .anySatisfy(row -> assertThat(row).contains("fewer late events than ON-OFF", "too few seeds"))
                .anySatisfy(row -> assertThat(row).contains("Table II", "9.46%", "the cost was fitted"));
        assertThat(browser.outOfSight(".verdict")).isEmpty();
    }

    /** Also checks what holds for every report. */
    private void open(String command) {
        Run run = Run.of(Stream.concat(Stream.of(command.split(" ")), Stream.of("--out", out.toString()))
                .toArray(String[]::new));
        assertThat(run.status()).as(run.err()).isZero();
        browser.becomePhone(390, 700);
        browser.open(out.resolve("report.html").toUri());

        assertThat(browser.find(".summary").getRect().getY()).isLessThan(200);
        assertThat(browser.script("return document.documentElement.scrollWidth"))
                .isEqualTo(390L);
        eventually(() -> assertThat(labels.all()).isNotEmpty());
        assertThat(labels.unreadable()).isEmpty();
        assertThat(browser.errors()).isEmpty();
    }
}
