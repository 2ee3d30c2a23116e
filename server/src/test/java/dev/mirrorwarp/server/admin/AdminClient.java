package dev.mirrorwarp.server.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.server.MirrorServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Uses a server's admin port as a backend or a monitor would. */
final class AdminClient {
    record Reply(int status, JsonNode body) {
        String text(String field) {
            return body.path(field).asString("");
        }
    }

    private static final String TOKEN = "t".repeat(32);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final int port;

    AdminClient(MirrorServer server) {
        port = server.adminAddress().orElseThrow().getPort();
    }

    static MirrorServer.Builder server(Game game) {
        return MirrorServer.builder(game)
                .port(0)
                .adminListen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .adminToken(TOKEN);
    }

    Reply post(String endpoint, Map<String, ?> body) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(
                request("/v1/" + endpoint)
                        .header("Authorization", "Bearer " + TOKEN)
                        .POST(HttpRequest.BodyPublishers.ofString(
                                JsonMapper.shared().writeValueAsString(body)))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        return new Reply(response.statusCode(), JsonMapper.shared().readTree(response.body()));
    }

    String get(String path) throws IOException, InterruptedException {
        return http.send(request(path).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    List<String> problems() throws IOException, InterruptedException {
        return JsonMapper.shared().readValue(get("/status"), MirrorStatus.class).problems();
    }

    /** As the holder of the token sees them. */
    List<String> problemsInFull() throws IOException, InterruptedException {
        return JsonMapper.shared()
                .treeToValue(post("status", Map.of()).body(), MirrorStatus.class)
                .problems();
    }

    double metric(String name) throws IOException, InterruptedException {
        String prefix = "mirrorwarp_" + name + " ";
        return get("/metrics")
                .lines()
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(prefix.length())))
                .findAny()
                .orElseThrow();
    }

    /** The limit is there only to name what never happened. */
    void awaitMetric(String name, DoublePredicate condition) throws IOException, InterruptedException {
        long start = System.nanoTime();
        for (double value = metric(name); !condition.test(value); value = metric(name)) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("the wait for %s, which is %s", name, value)
                    .isLessThan(Duration.ofMinutes(1));
            Thread.sleep(50);
        }
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://localhost:" + port + path));
    }
}
