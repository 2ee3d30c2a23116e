package dev.mirrorwarp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoCommandTest {
    @Test
    void printsOneAddressAndEndsOnTime() {
        Run run = Run.of("demo", "--port", "0", "--seconds", "0.5");

        assertThat(run.status()).isZero();
        assertThat(run.out()).matches("The demo is at http://127\\.0\\.0\\.1:[0-9]+/\\R");
    }

    @Test
    void saysWhenItsPortIsTaken() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Run run = Run.of("demo", "--port", String.valueOf(taken.getLocalPort()), "--seconds", "0");

            assertThat(run.status()).isEqualTo(1);
            assertThat(run.err()).hasLineCount(1).contains(String.valueOf(taken.getLocalPort()), "--port");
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
