package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExperimentCommandTest {
    @TempDir
    Path folder;

    private Run run(String out, String line) {
        return Run.of(Stream.concat(
                        Stream.of("experiment", "--out", folder.resolve(out).toString()), Stream.of(line.split(" ")))
                .toArray(String[]::new));
    }

    private List<NamedCsvRecord> rows(String file) throws IOException {
        try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(folder.resolve(file))) {
            return csv.stream().toList();
        }
    }

    private double figure(String file, String policy, String column) throws IOException {
        return Double.parseDouble(rows(file).stream()
                .filter(row -> row.getField("policy").equals(policy))
                .findFirst()
                .orElseThrow()
                .getField(column));
    }

    @Test
    void allWritesEveryRowAndJudgesEveryClaim() throws IOException {
        assertThat(run("a", "all --events 5 --clients 2 --seeds 2").err()).isEmpty();

        assertThat(Files.readString(folder.resolve("a/rio.csv")))
                .startsWith(
                        "policy,obsolescence,senders,late_percent,skipped_percent,shed_percent,mean_delay_ms,sd_delay_ms,");
        assertThat(rows("a/rio.csv")).hasSize(5 * 2 * 4).allSatisfy(row -> {
            assertThat(row.getField("cost_ms")).isEqualTo("4.8");
            assertThat(Double.parseDouble(row.getField("mean_delay_ms_ci95"))).isPositive();
        });
        assertThat(rows("a/testbed.csv")).hasSize(3 * 2 * 5 * 3);
        assertThat(rows("a/drama.csv")).hasSize(3 * 5 + 2 * 5);
        assertThat(rows("a/claims.csv").stream().map(row -> row.getField("verdict")))
                .containsOnly("reproduced", "not reproduced");
        assertThat(Files.readString(folder.resolve("a/report.html")))
                .contains("Figure 7", "drop probability", "What the papers claim");
    }

    @Test
    void freshBeatsIlaRioAndDoesNotTakeDistanceForOverload() throws IOException {
        run("a", "rio --shedding fresh,ila-rio --senders 7 --obsolescence 0.5 --seeds 1");

        assertThat(figure("a/rio.csv", "ila-rio", "skipped_percent")).isCloseTo(9.46, within(3.0));
        assertThat(figure("a/rio.csv", "ila-rio", "shed_percent")).isLessThan(1);
        assertThat(figure("a/rio.csv", "fresh", "late_percent"))
                .isLessThan(figure("a/rio.csv", "ila-rio", "late_percent") / 2);
        assertThat(figure("a/rio.csv", "fresh", "mean_delay_ms"))
                .isLessThan(figure("a/rio.csv", "ila-rio", "mean_delay_ms"));
        assertThat(figure("a/rio-distant.csv", "fresh", "shed_percent")).isZero();
        assertThat(figure("a/rio-distant.csv", "ila-rio", "shed_percent")).isGreaterThan(50);
        assertThat(rows("a/claims.csv").stream().map(row -> row.getField("verdict")))
                .contains("not measured");
    }

    @Test
    void aSeedRepeatsEveryFile() {
        String line = "drama --events 20 --seeds 3 --correlation 0.5 --violation 10";
        run("a", line);
        run("b", line);
        run("c", line + " --seed 9");

        assertThat(folder.resolve("a/report.html")).hasSameBinaryContentAs(folder.resolve("b/report.html"));
        assertThat(folder.resolve("a/drama.csv")).hasSameBinaryContentAs(folder.resolve("b/drama.csv"));
        assertThat(folder.resolve("c/drama.csv"))
                .content()
                .isNotEqualTo(contentOf(folder.resolve("a/drama.csv").toFile()));
    }

    @Test
    void aRegionsNameIsNoFormula() throws IOException {
        Path table = Files.writeString(folder.resolve("table.csv"), "region,=1+1,b\n=1+1,,40\nb,40,\n");

        Run.of(
                "experiment",
                "testbed",
                "--out",
                folder.toString(),
                "--latency",
                table.toString(),
                "--events",
                "2",
                "--seeds",
                "1");

        assertThat(rows("testbed.csv").stream().map(row -> row.getField("mirror")))
                .containsOnly("'=1+1", "b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            red                                 | choose among rio, testbed, drama, all
            rio --real                          | --real is for testbed alone
            rio --clients 3                     | --clients is for testbed
            drama --weight 0.5                  | --weight is for rio
            rio --senders 8                     | --senders, with 7 links, must be from 1 to 7
            rio --links 40                      | such as 40/15
            rio --obsolescence 50               | --obsolescence must be from 0 to 1
            rio --obsolescence ,                | --obsolescence
            rio --senders ,                     | --senders
            rio --shedding ,                    | --shedding
            rio --shedding drop                 | choose among fresh, off, on-off, ila-red, ila-rio
            rio --min-valid 90                  | cannot be below the obsolete maximum
            rio --pmax-obsolete 2               | for obsolete events, a drop probability
            rio --shedding off --min-valid 160  | --min-valid needs --shedding ila-rio
            all --departure 30,45               | only testbed takes more than one
            all --seeds 0                       | --seeds must be from 1
            all --cost NaN                      | --cost must be from 0
            testbed --events 1000000            | --events, with 30 players, must be
            testbed --scheme ,                  | --scheme
            testbed --regions milan             | two regions or more
            """)
    void refusesBeforePlaying(String line, String cause) {
        Run run = run("a", line);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(cause).hasLineCount(1);
        assertThat(folder.resolve("a")).doesNotExist();
    }
}
