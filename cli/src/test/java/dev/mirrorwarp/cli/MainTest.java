package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.lab.input.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class MainTest {
    @Test
    void helpGoesToStandardOutput() {
        Run run = Run.of("--help");
        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("Usage:", "mirrorwarp", "--version");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void versionIsTheBuilds() {
        Run run = Run.of("--version");
        assertThat(run.status()).isZero();
        assertThat(run.out()).matches("mirrorwarp \\d+\\.\\d+\\.\\d+\\S*\\R");
    }

    @Test
    void noSubcommandPrintsUsageAndFails() {
        Run run = Run.of();
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("Usage:");
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--nonsense", "nonsense", "non\nsense", "@pom.xml"})
    void usageErrorIsOneLine(String argument) {
        Run run = Run.of(argument);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).startsWith("mirrorwarp: ").contains(argument.replace('\n', ' '));
    }

    @Test
    void misspeltOptionGetsASuggestion() {
        assertThat(Run.of("--verison").err()).contains("did you mean --version?");
    }

    @Test
    void badInputIsOneLine() {
        Run run = throwing(new InputException("match.csv", 7, "player is empty"));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err().lines()).containsExactly("match.csv:7: player is empty");
    }

    @Test
    void bugKeepsItsStackTrace() {
        Run run = throwing(new IllegalStateException("broken"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("IllegalStateException: broken", "\tat ");
    }

    private static Run throwing(RuntimeException fault) {
        Runnable subcommand = () -> {
            throw fault;
        };
        return Run.of(
                command -> command.addSubcommand("fail", new CommandLine(CommandSpec.wrapWithoutInspection(subcommand)))
                        .setErr(command.getErr()),
                "fail");
    }
}
