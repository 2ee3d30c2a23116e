package dev.mirrorwarp.server.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginPolicyTest {
    @ParameterizedTest
    @CsvSource({
        // origin, host, allowed on loopback, allowed elsewhere
        ", anything, true, true",
        "https://listed.example, eu.example, true, true",
        "http://listed.example, eu.example, false, false",
        "https://listed.example:8443, eu.example, false, false",
        "https://listed.example.other.example, eu.example, false, false",
        "https://us.example, eu.example, true, true",
        "http://own.example:8080, own.example:8080, false, true",
        "https://own.example, OWN.example:443, false, true",
        "http://own.example:81, own.example:8080, false, false",
        "http://localhost:5173, eu.example, true, false",
        "http://[::1]:5173, eu.example, true, false",
        "http://127.0.0.1.other.example, eu.example, false, false",
        "http://localhost@other.example, eu.example, false, false",
        "null, localhost, false, false",
        "'', '', false, false"
    })
    void pagesThatMayPlay(String origin, String host, boolean onLoopback, boolean elsewhere) {
        assertThat(origins(true, false).allows(origin, host)).isEqualTo(onLoopback);
        assertThat(origins(false, false).allows(origin, host)).isEqualTo(elsewhere);
    }

    @Test
    void mirrorWithTlsDistrustsItsOwnHostWithout() {
        assertThat(origins(false, true).allows("http://own.example", "own.example"))
                .isFalse();
    }

    @Test
    void mirrorOnLoopbackGoesOnlyByNamesThatItKnows() {
        assertThat(List.of("localhost:8080", "127.0.0.1", "[::1]:8080", "us.example"))
                .allMatch(origins(true, false)::answersTo);
        assertThat(List.of("rebound.example:8080", "")).noneMatch(origins(true, false)::answersTo);
    }

    private static OriginPolicy origins(boolean onLoopback, boolean secure) {
        return new OriginPolicy(
                Set.of("https://listed.example"), List.of(URI.create("wss://us.example/play")), onLoopback, secure);
    }
}
