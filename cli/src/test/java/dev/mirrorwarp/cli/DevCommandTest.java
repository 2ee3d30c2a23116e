package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevCommandTest {
    @TempDir
    Path folder;

    @Test
    void aNewGameDependsOnThisVersionAndIsNotWrittenTwice() throws Exception {
        assertThat(Run.of("new", folder.toString()).status()).isZero();
        assertThat(folder.resolve("pom.xml")).content().contains(">" + Main.Version.number() + "<");

        Run again = Run.of("new", folder.toString());
        assertThat(again.status()).isEqualTo(2);
        assertThat(again.err()).hasLineCount(1).contains("name a new or empty folder");
    }

    @Test
    void aNewPhysicsGameSteps() {
        assertThat(Run.of("new", "--physics", folder.toString()).status()).isZero();
        assertThat(folder.resolve("src/main/java/game/Rules.java")).content().contains(".step(");
    }

    @Test
    void aFolderWithoutAPomRunsAndIsTypedAsItIs() throws Exception {
        Files.writeString(folder.resolve("mirrorwarp.toml"), "[game]\nbuiltin = \"arena\"\n");
        Path types = folder.resolve("arena.d.ts");

        assertThat(Run.of("dev", folder.toString(), "--port", "0", "--seconds", "0")
                        .out())
                .startsWith("The game is at http://127.0.0.1:");
        assertThat(Run.of("types", folder.toString(), "--out", types.toString()).status())
                .isZero();
        assertThat(types)
                .hasContent(Run.of("types", folder.toString()).out())
                .content()
                .contains("export type Point =");
    }

    @Test
    void whatIsMissingIsNamed() throws Exception {
        assertThat(Run.of("dev", folder.toString()).err()).hasLineCount(1).contains("no mirrorwarp.toml");

        Files.writeString(folder.resolve("mirrorwarp.toml"), "[game]\njar = \"duel.jar\"\nclass = \"Duel\"\n");
        Run run = Run.of("types", folder.toString());
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).contains("there is no file", "duel.jar");
    }
}
