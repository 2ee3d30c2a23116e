package dev.mirrorwarp.cli.demo;

import static dev.mirrorwarp.cli.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.arena.Arena;
import dev.mirrorwarp.arena.Rounds;
import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.client.Plan;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Timeout(value = 3, unit = TimeUnit.MINUTES)
class DemoTest {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Demo demo = new Demo(0, 0);
    private final String key = state().get("key").asString();

    @AfterEach
    void stop() {
        demo.close();
    }

    @Test
    void botsPlayAndTheHashesAgreeWhateverTheControlsSay() throws Exception {
        Map<String, String> settings =
                Map.of("bots", "6", "latency", "400", "loss", "5", "load", "1", "scheme", "oos", "policy", "ila-rio");
        settings.forEach((name, value) ->
                assertThat(send(order(key, name, value)).statusCode()).isEqualTo(200));
        assertThat(settings()).isEqualTo(settings);

        try (MirrorClient spectator =
                MirrorClient.join(Plan.at(demo.mesh().url(2).toString()).room(Demo.ROOM))) {
            eventually(() -> assertThat(spectator.scan(Rounds.SCORES).values()).anyMatch(score -> score.kills() > 0));
            eventually(() -> assertThat(spectator.scan(Arena.PROFILES)).hasSize(6));
            JsonNode state = state();
            assertThat(state.at("/finality/agree").asBoolean()).isTrue();
            assertThat(state.findValuesAsString("hash"))
                    .hasSize(3)
                    .containsOnly(state.at("/mirrors/0/hash").asString());
            assertThat(state.findValues("rollbacks")).anyMatch(rate -> rate.asDouble() > 0);
            assertThat(state.findValues("delayMs").stream().filter(delay -> delay.isNumber() && delay.asDouble() > 190))
                    .hasSizeGreaterThan(3);

            send(order(key, "bots", "1"));
            eventually(() -> assertThat(spectator.scan(Arena.PROFILES)).hasSize(1));
        }
    }

    @Test
    void noOtherPageCanUseTheControls() {
        Map<String, String> before = settings();
        URI mirror = demo.mesh().server(0).pageUrl();
        assertThat(send(order("a guess", "milan", "kill").uri(demo.url().resolve("/panel/fault")))
                        .statusCode())
                .isEqualTo(403);

        assertThat(send(order(key, "loss", "9").header("Origin", "https://example.com"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(send(order("a guess", "loss", "9").header("Origin", "http://127.0.0.1:1"))
                        .statusCode())
                .isEqualTo(403);
        assertThat(send(order(key, "loss", "9").uri(mirror.resolve("/panel/control")))
                        .statusCode())
                .isEqualTo(404);
        assertThat(send(request("/panel/state").header("Origin", "http://127.0.0.1:1"))
                        .headers()
                        .map())
                .doesNotContainKey("access-control-allow-origin");
        assertThat(settings()).isEqualTo(before);
    }

    @Test
    void aValueThatIsNotOnOfferChangesNothing() {
        Map<String, String> before = settings();

        Map.of("loss", "31", "latency", "-1", "bots", "99999999999", "load", "NaN", "scheme", "none", "speed", "1")
                .forEach((name, value) -> assertThat(
                                send(order(key, name, value)).statusCode())
                        .as(name)
                        .isEqualTo(400));
        assertThat(send(request("/panel/control").POST(HttpRequest.BodyPublishers.ofString("{")))
                        .statusCode())
                .isEqualTo(400);
        assertThat(settings()).isEqualTo(before);
    }

    @Test
    void theWorldOutlivesACutLinkAndTheDeathOfEveryMirror() {
        List<String> urls = state().findValuesAsString("url");
        expectStates("active", "active", "active");
        fault("california", "cut off");
        expectStates("active", "active", "cut off");
        long cut = expectAgreementAfter(state().at("/finality/cut").asLong() + 10, 2);
        fault("california", "reconnect");
        cut = expectAgreementAfter(cut, 3);

        LocalMesh.NAMES.forEach(name -> fault(name, "kill"));
        expectStates("down", "down", "down");
        fault("milan", "revive");
        expectStates("waiting", "down", "down");
        LocalMesh.NAMES.forEach(name -> fault(name, "revive"));
        expectStates("active", "active", "active");
        expectAgreementAfter(cut, 3);
        assertThat(demo.mesh()
                        .server(0)
                        .engine()
                        .call(mirror -> mirror.lastFinal().number())
                        .join())
                .isGreaterThan(cut);
        assertThat(state().findValuesAsString("url")).isEqualTo(urls);
    }

    private void fault(String mirror, String action) {
        assertThat(send(order(key, mirror, action).uri(demo.url().resolve("/panel/fault")))
                        .statusCode())
                .isEqualTo(200);
    }

    private void expectStates(String... states) {
        eventually(() -> assertThat(state().findValuesAsString("state")).containsExactly(states));
    }

    private long expectAgreementAfter(long cut, int mirrors) {
        eventually(() -> {
            JsonNode state = state();
            assertThat(state.at("/finality/cut").asLong()).isGreaterThan(cut);
            assertThat(state.at("/finality/agree").asBoolean()).isTrue();
            assertThat(state.findValues("hash")).filteredOn(JsonNode::isString).hasSize(mirrors);
        });
        return state().at("/finality/cut").asLong();
    }

    private Map<String, String> settings() {
        return state().get("controls")
                .valueStream()
                .collect(Collectors.toMap(
                        each -> each.get("name").asString(),
                        each -> each.get("value").asString()));
    }

    private JsonNode state() {
        return JsonMapper.shared().readTree(send(request("/panel/state")).body());
    }

    private HttpRequest.Builder order(String key, String name, String value) {
        String body = JsonMapper.shared().writeValueAsString(Map.of("key", key, "name", name, "value", value));
        return request("/panel/control").POST(HttpRequest.BodyPublishers.ofString(body));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(demo.url().resolve(path));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
