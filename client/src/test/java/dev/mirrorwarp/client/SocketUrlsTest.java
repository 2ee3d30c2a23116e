package dev.mirrorwarp.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SocketUrlsTest {
    @ParameterizedTest
    @CsvSource({
        "ws://127.0.0.1:8080, ws://127.0.0.1:8080/play",
        "http://127.0.0.1:8080/, ws://127.0.0.1:8080/play",
        "' HTTPS://milan.example ', wss://milan.example/play",
        "ws://[::1]:9/#lobby, ws://[::1]:9/play",
        "wss://milan.example/my%20game/play?v=2, wss://milan.example/my%20game/play?v=2"
    })
    void addressBecomesThatOfAWebSocket(String written, String dialled) {
        assertThat(new SocketUrls(List.of(written)).resolve(written)).hasToString(dialled);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "milan.example", "localhost:8080", "127.0.0.1:8080", "ftp://milan.example", "ws:///play"})
    void anythingElseIsRefusedWithAnExample(String written) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new SocketUrls(List.of(written)))
                .withMessageContaining("like wss://host:port");
    }

    @Test
    void clientThatBeganWithTlsDoesNotFollowItsHomeToAPlainAddress() {
        SocketUrls addresses = new SocketUrls(List.of("https://milan.example"));

        assertThatIllegalArgumentException().isThrownBy(() -> addresses.resolve("ws://frankfurt.example/play"));
    }
}
