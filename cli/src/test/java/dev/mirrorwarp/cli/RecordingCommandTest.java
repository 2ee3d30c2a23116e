package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.cli.demo.Demo;
import dev.mirrorwarp.cli.local.DataFolder;
import dev.mirrorwarp.cli.recording.Bowls;
import dev.mirrorwarp.cli.web.Browser;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.football.Football;
import dev.mirrorwarp.wire.client.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingCommandTest {
    @TempDir
    static Path folder;

    private static Path file;
    private static Path config;

    @BeforeAll
    static void record() throws IOException {
        file = folder.resolve("bowls.mwrec");
        config = Bowls.record(file);
    }

    @Test
    void verifyNamesTheFirstEventThatAMendedRuleChanges() throws IOException {
        Run same = Run.of("recording", "verify", file.toString(), "--config", config.toString());
        Path mended = Files.writeString(
                folder.resolve("mended.toml"), Files.readString(config) + "game.options.mended = 'yes'\n");
        Run changed = Run.of("recording", "verify", file.toString(), "--config", mended.toString());

        assertThat(same.status()).isZero();
        assertThat(same.out()).hasLineCount(1).contains("verified 5 events", "Every hash matches");
        assertThat(changed.status()).isEqualTo(1);
        assertThat(changed.out())
                .hasLineCount(1)
                .contains("the rule for Boost", "it leaves multipliers[ada] as no row, where the recording has 7");
    }

    @Test
    void aTraceHasWhatEachEventTouchedAndNoNames() throws IOException {
        Path trace = folder.resolve("bowls.csv");

        Run run =
                Run.of("recording", "trace", file.toString(), "--config", config.toString(), "--out", trace.toString());

        assertThat(run.status()).isZero();
        assertThat(Files.readAllLines(trace).stream().map(line -> line.substring(line.indexOf(',') + 1)))
                .containsExactly(
                        "player,action,reads,writes,sets",
                        "p1,Bowl,multipliers.2,scores.1,",
                        "p2,Boost,,,multipliers.3 multipliers.2",
                        "p1,Bowl,multipliers.2,scores.1,");
        assertThat(Run.of(
                                "recording",
                                "trace",
                                file.toString(),
                                "--config",
                                config.toString(),
                                "--out",
                                file.toString())
                        .err())
                .contains("it is the recording");
    }

    @Test
    void aFileThatWasCutShortIsVerifiedAsFarAsItGoes() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        Path cut = Files.write(folder.resolve("cut.mwrec"), Arrays.copyOf(whole, whole.length - 40));

        Run run = Run.of("recording", "verify", cut.toString(), "--config", config.toString());

        assertThat(run.status()).isZero();
        assertThat(run.out()).hasLineCount(1).contains("verified 4 events", "cut short");
    }

    @ParameterizedTest
    @ValueSource(strings = {"verify", "watch", "trace --out unwritten.csv"})
    void aBadFileGetsOneLine(String command) throws IOException {
        byte[] damaged = Files.readAllBytes(file);
        damaged[damaged.length / 2]++;
        Map<Path, String> causes = Map.of(
                Files.write(folder.resolve("damaged"), damaged),
                "it is damaged",
                Files.write(folder.resolve("stub"), Arrays.copyOf(damaged, 50)),
                "it was cut short",
                Files.write(folder.resolve("empty"), new byte[0]),
                "it is empty",
                config,
                "it is not a Mirrorwarp recording",
                folder,
                "it is not a file",
                folder.resolve("absent"),
                "there is no such file",
                file,
                "it is of bowls");

        causes.forEach((path, cause) -> {
            Run run = Run.of(Stream.concat(Stream.of(("recording " + command).split(" ")), Stream.of(path.toString()))
                    .toArray(String[]::new));
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).hasLineCount(1).startsWith(path + ": " + cause);
        });
    }

    @Test
    void theDemoLeavesAFileThatVerifiesAndReplays() throws Exception {
        Path recordings = folder.resolve("demo");
        try (Demo demo = Demo.football(0, 2, DataFolder.temporary().recordingTo(recordings));
                MirrorClient witness =
                        MirrorClient.join(Plan.at(demo.mesh().url(0).toString()).room(Demo.ROOM))) {
            Browser.eventually(() -> assertThat(witness.scan(Football.STICKS)).hasSize(2));
            demo.mesh().kill(1);
            demo.mesh()
                    .server(0)
                    .backend()
                    .kick(Demo.ROOM, "after the kill", witness.player())
                    .join();
        }
        String recording;
        try (Stream<Path> files = Files.list(recordings)) {
            recording = assertThat(files.toList()).singleElement().actual().toString();
        }
        String trace = folder.resolve("demo.csv").toString();

        assertThat(Run.of("recording", "verify", recording).out())
                .contains("Every hash matches")
                .doesNotContain("cut short");
        assertThat(Run.of("recording", "trace", recording, "--out", trace).status())
                .isZero();
        assertThat(Files.readString(Path.of(trace))).contains(",timers,Step,", ",Input,,,sticks.");
        assertThat(Run.of("replay", trace, "--out", folder.resolve("replayed").toString())
                        .status())
                .isZero();
    }
}
