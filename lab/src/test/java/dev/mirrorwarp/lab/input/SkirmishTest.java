package dev.mirrorwarp.lab.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SkirmishTest {
    private static final Path EXAMPLE = Path.of("..", "examples", "skirmish.csv");

    @Test
    void exampleIsWhatTheGeneratorGives() throws IOException {
        assertThat(Files.readString(EXAMPLE)).isEqualTo(Skirmish.csv());
    }

    @Test
    void exampleIsASmallTrace() throws IOException {
        assertThat(Trace.read(EXAMPLE).players()).hasSize(6);
        assertThat(Files.size(EXAMPLE)).isLessThan(150_000);
    }
}
