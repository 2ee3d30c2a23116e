package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.sim.audit.Violation;
import dev.mirrorwarp.sim.chaos.Chaos;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChaosCommandTest {
    @Test
    void passingSeedsAreSummedUp() {
        long faults = LongStream.rangeClosed(4, 5)
                .map(seed -> new Chaos(seed).run().faults())
                .sum();

        Run run = Run.of("chaos", "--seeds", "4..5");

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("Seeds passed: 2 of 2, with " + faults + " faults");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void failureGivesItsCauseItsFaultsAndTheCommandThatRepeatsIt() {
        Run run = Run.of(
                command -> command.getSubcommands().get("chaos").<ChaosCommand>getCommand().trials = seed ->
                        new ChaosCommand.Trial(
                                () -> {
                                    if (seed % 4 == 0) {
                                        throw new Violation("a final cut changed");
                                    }
                                    return new Chaos.Result(3, 1, 1, 1, 1, 1, 1, 1, 1);
                                },
                                () -> List.of("fault of seed " + seed)),
                "chaos",
                "--seeds",
                "1..12");

        assertThat(run.status()).isOne();
        assertThat(run.out()).contains("9 of 12");
        assertThat(run.err())
                .containsSubsequence(
                        "Seed 8 fails",
                        "Seed 4 failed: a final cut changed",
                        "fault of seed 4",
                        "mirrorwarp chaos --seeds 4",
                        "too: 8 12");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5..1", "1-5", "1..", "many", "1..99999999999999999999"})
    void badRangeIsOneLine(String seeds) {
        Run run = Run.of("chaos", "--seeds", seeds);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).contains("--seeds");
    }
}
