package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.arena.Arena;
import dev.mirrorwarp.cli.demo.Demo;
import dev.mirrorwarp.cli.local.DataFolder;
import dev.mirrorwarp.client.MirrorClient;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoCommandTest {
    @ParameterizedTest
    @ValueSource(strings = {"demo", "demo arena", "demo football"})
    void printsOneAddressAndEndsOnTime(String command) {
        Run run = Run.of((command + " --port 0 --seconds 0.5").split(" "));

        assertThat(run.status()).isZero();
        assertThat(run.out()).matches("The demo is at http://127\\.0\\.0\\.1:[0-9]+/\\R");
    }

    @Test
    void namesItsGamesWhenAskedForAnother() {
        Run run = Run.of("demo", "chess");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).contains("'chess'", "arena or football");
    }

    @Test
    void saysWhenItsPortIsTaken() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Run run = Run.of("demo", "--port", String.valueOf(taken.getLocalPort()), "--seconds", "0");

            assertThat(run.status()).isEqualTo(1);
            assertThat(run.err()).hasLineCount(1).contains(String.valueOf(taken.getLocalPort()), "--port");
        }
    }

    @Test
    void keepsItsWorldAndItsSecretInAFolderThatOneDemoUsesAtATime(@TempDir Path parent) throws IOException {
        Path folder = parent.resolve("my world");
        String[] arguments = {"demo", "--port", "0", "--seconds", "0", "--data", folder.toString()};
        assertThat(Run.of(arguments).status()).isZero();
        Path secret = folder.resolve("mesh.secret");
        String first = Files.readString(secret);

        Demo running = new Demo(0, 0, Arena.game(), DataFolder.kept(folder));
        Run second;
        try (running) {
            second = Run.of(arguments);
        }

        assertThat(second.status()).isEqualTo(1);
        assertThat(second.err()).hasLineCount(1).contains("is in use");
        assertThat(folder.resolve("milan")).isNotEmptyDirectory();
        assertThat(secret).hasContent(first);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secret)))
                .isEqualTo("rw-------");
    }

    @Test
    void saysWhenItsFolderHoldsTheOtherGame(@TempDir Path folder) throws Exception {
        try (Demo football = Demo.football(0, 0, DataFolder.kept(folder));
                MirrorClient player = MirrorClient.join(football.mesh().url(0).toString())) {
            // Once that is final, the world is on disk.
            player.leave().join();
        }

        Run run = Run.of("demo", "arena", "--port", "0", "--seconds", "0", "--data", folder.toString());

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(1).contains("it is of football");
    }

    @Test
    void saysWhenItCannotUseItsFolder(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("mesh.secret"), "short");

        for (Path data : List.of(file, folder)) {
            Run run = Run.of("demo", "--port", "0", "--seconds", "0", "--data", data.toString());
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).hasLineCount(1).startsWith(file.toString());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--port=65536", "--port=-1", "--seconds=-1", "--seconds=NaN"})
    void refusesAValueOutOfRange(String option) {
        Run run = Run.of("demo", option);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("must be from");
    }
}
