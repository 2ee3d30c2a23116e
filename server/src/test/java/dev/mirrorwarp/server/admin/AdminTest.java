package dev.mirrorwarp.server.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.server.Member;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.protocol.Farewell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class AdminTest {
    record Grant(PlayerId player, long gold, float luck) {}

    record Purse(long gold) {}

    record Wave() {}

    record Reply(int status, String body) {}

    private static final Table<PlayerId, Purse> PURSES =
            Table.of("purses", PlayerId.class, Purse.class).orElse(new Purse(0));
    private static final Game GAME = Game.builder("shop")
            .table(PURSES)
            .command(Wave.class, (wave, world) -> {})
            .serverCommand(Grant.class, (grant, world) -> {
                if (grant.gold < 0) {
                    throw world.reject("no debts");
                }
                world.put(PURSES, grant.player, new Purse(world.get(PURSES, grant.player).gold + grant.gold));
            })
            .build();
    private static final PlayerId ADA = new PlayerId("ada");
    private static final String TOKEN = "t".repeat(32);
    private static final String BEARER = "Authorization: Bearer " + TOKEN;
    private static final Backend.Answer APPLIED = new Backend.Answer(Backend.Outcome.APPLIED, "");

    private final List<MirrorServer> servers = new ArrayList<>();

    @AfterEach
    void stop() {
        servers.forEach(MirrorServer::kill);
    }

    @Test
    void aCommandWaitsForTheMeshAndAppliesOnceWhereverItIsSubmitted() throws Exception {
        MirrorServer west =
                keep(builder().name("west").meshSecret("s".repeat(32)).bind());
        MirrorServer east =
                keep(builder().name("east").meshSecret("s".repeat(32)).bind());
        List<Member> mesh = List.of(west.member(), east.member());
        west.start(mesh);
        CompletableFuture<Backend.Answer> early = west.backend().submit("hall", "k", new Grant(ADA, 5, 0));
        assertThat(send(west, "GET /live", "").status).isEqualTo(200);
        assertThat(send(west, "GET /ready", "").status).isEqualTo(503);
        assertThat(send(west, "GET /metrics", "").body).contains("mirrorwarp_serving 0.0");
        assertThat(send(west, "POST /v1/players", "{'room':'hall'}", BEARER).status)
                .isEqualTo(503);

        east.start(mesh);

        assertThat(east.backend().submit("hall", "k", new Grant(ADA, 5, 0)).get())
                .isEqualTo(APPLIED);
        assertThat(early.get()).isEqualTo(APPLIED);
        assertThat(west.backend().submit("hall", "other", new Grant(ADA, 1, 0)).get())
                .isEqualTo(APPLIED);
        assertThat(west.backend().read("hall", state -> state.get(PURSES, ADA)).get())
                .isEqualTo(new Purse(6));
        assertThat(send(west, "GET /ready", "").status).isEqualTo(200);
        assertThat(send(west, "GET /metrics", "").body)
                .contains(
                        "mirrorwarp_serving 1.0",
                        "mirrorwarp_member_active{member=\"east\"} 1.0",
                        "jvm_memory_used_bytes")
                .containsPattern("mirrorwarp_rule_runs_total [1-9]")
                .containsPattern("mirrorwarp_event_delay_seconds_count [1-9]")
                .containsPattern("mirrorwarp_finality_lag_seconds_count [1-9]");

        east.kill();
        CompletableFuture<Backend.Answer> stranded = west.backend().submit("hall", "late", new Grant(ADA, 1, 0));
        west.kill();
        assertThatThrownBy(stranded::get).hasCauseInstanceOf(IllegalStateException.class);
    }

    @Test
    void theBackendSubmitsAndReadsOverHttp() throws Exception {
        MirrorServer server = keep(builder().start());
        String grant = grant("k", "9007199254740993", "0.5");

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThat(post(server, "submit", grant)).isEqualTo(new Reply(200, "{'outcome':'APPLIED','reason':''}"));
        }

        assertThat(post(server, "submit", grant("debt", "-1", "0")).body)
                .isEqualTo("{'outcome':'REJECTED','reason':'no debts'}");
        assertThat(post(server, "submit", grant("k", "1", "0")).body).contains("used for another command");
        assertThat(post(server, "read", "{'room':'hall','table':'purses'}").body)
                .endsWith("'rows':[{'key':'ada','value':{'gold':9007199254740993}}]}");
        assertThat(post(server, "read", "{'room':'hall','table':'purses','key':'bob'}").body)
                .endsWith("'rows':[]}");
    }

    @Test
    void aKickedPlayerIsDismissed() throws Exception {
        MirrorServer server = keep(builder().start());
        try (MirrorClient client =
                MirrorClient.join(Plan.at(server.pageUrl().toString()).room("hall"))) {
            client.request(new Wave()).get();
            String player = client.player().name();
            assertThat(post(server, "players", "{'room':'hall'}").body).contains(player);

            assertThat(post(server, "kick", "{'room':'hall','key':'k','player':'" + player + "'}").body)
                    .contains("APPLIED");

            assertThat(client.ended().get()).isNotEqualTo(Farewell.LEFT);
            assertThat(post(server, "players", "{'room':'hall'}").body).isEqualTo("{'players':[]}");
            assertThat(server.backend()
                            .kick("hall", "again", client.player())
                            .get()
                            .outcome())
                    .isEqualTo(Backend.Outcome.REJECTED);
        }
    }

    @Test
    void badRequestsAreRefusedAndChangeNothing() throws Exception {
        MirrorServer server = keep(builder().start());

        for (String body : List.of(
                "",
                "null",
                "[]",
                "{",
                "[".repeat(1_000),
                grant("k", "1", "NaN"),
                grant("k", "1", "'NaN'"),
                grant("k", "1", "1e39"),
                grant("k", "1.5", "0"),
                grant("k", "1,'gold':2", "0"),
                grant("k", "1,'extra':2", "0"),
                grant("", "1", "0"),
                grant("k", "1", "0") + "{}",
                grant("\\ud800", "1", "0"),
                grant("k", "1", "0").replace("hall", "h".repeat(1_000)),
                "{'room':'hall','key':'k','command':'Wave'}")) {
            assertThat(post(server, "submit", body).status).as(body).isEqualTo(400);
        }

        assertThatThrownBy(
                        () -> server.backend().submit("hall", "k", new Wave()).get())
                .hasCauseInstanceOf(IllegalArgumentException.class);
        assertThat(send(server, "POST /v1/submit", "", BEARER, "Content-Length: 300000").status)
                .isEqualTo(413);
        assertThat(server.backend().read("hall", state -> state.scan(PURSES)).get())
                .isEmpty();
    }

    @Test
    void onlyTheBearerOfTheTokenGetsInAndNeverFromAPage() throws Exception {
        MirrorServer server = keep(builder().start());
        MirrorServer tokenless = keep(MirrorServer.builder(GAME)
                .inMemory()
                .port(0)
                .adminListen(anyPort())
                .start());
        String body = "{'room':'hall'}";

        assertThat(send(server, "POST /v1/players", body, BEARER).status).isEqualTo(200);
        assertThat(send(server, "POST /v1/players", body).status).isEqualTo(401);
        assertThat(send(server, "POST /v1/players", body, BEARER + "t").status).isEqualTo(401);
        assertThat(send(server, "GET /v1/players", body, BEARER).status).isEqualTo(405);
        assertThat(send(server, "POST /v1/players", body, BEARER, "Origin: http://localhost").status)
                .isEqualTo(403);
        assertThat(send(server, "GET /status", "", "Sec-Fetch-Site: cross-site").status)
                .isEqualTo(403);
        assertThat(send(server, "GET /status", "", "Host: game.example").status).isEqualTo(403);
        assertThat(send(server, "GET /status", "", "Host: [::1]:9400").status).isEqualTo(200);
        assertThat(send(tokenless, "GET /", "").status).isEqualTo(404);
        assertThat(send(tokenless, "POST /v1/players", body, BEARER).status).isEqualTo(404);
    }

    @Test
    void theConsolesOwnPageMayUseTheTokenAndNoOtherPageMay() throws Exception {
        MirrorServer server = keep(builder().start());
        String host = "Host: localhost:9400";
        String own = "Origin: http://localhost:9400";

        assertThat(send(server, "GET /", "", host, "Sec-Fetch-Site: same-site").body)
                .contains("<title>Mirrorwarp console");
        assertThat(send(server, "GET /console/../AdminPort.class", "").status).isEqualTo(404);
        assertThat(send(server, "POST /v1/rooms", "{}", BEARER, host, own).status)
                .isEqualTo(200);
        assertThat(send(server, "POST /v1/rooms", "{}", host, own).status).isEqualTo(401);
        // As a proxy with TLS passes it on.
        assertThat(send(
                                server,
                                "POST /v1/rooms",
                                "{}",
                                BEARER,
                                host,
                                "Origin: https://ops.example",
                                "Sec-Fetch-Site: same-origin")
                        .status)
                .isEqualTo(200);
        for (String other : List.of(
                "Origin: http://localhost:9401",
                "Origin: null",
                "Sec-Fetch-Site: same-site",
                "Sec-Fetch-Site: cross-site")) {
            assertThat(send(server, "POST /v1/rooms", "{}", BEARER, host, other).status)
                    .as(other)
                    .isEqualTo(403);
            assertThat(send(server, "OPTIONS /v1/rooms", "", host, other).status)
                    .as(other)
                    .isEqualTo(403);
        }
        assertThat(send(server, "GET /status", "", host, "Sec-Fetch-Site: same-origin").status)
                .isEqualTo(403);
        // After DNS rebinding.
        for (String line : List.of("GET /", "POST /v1/rooms")) {
            assertThat(send(server, line, "{}", BEARER, "Host: other.example", "Origin: http://other.example").status)
                    .isEqualTo(403);
        }
    }

    private static String grant(String key, String gold, String luck) {
        return "{'room':'hall','key':'" + key + "','command':'Grant','value':{'player':'ada','gold':" + gold
                + ",'luck':" + luck + "}}";
    }

    private static MirrorServer.Builder builder() {
        return MirrorServer.builder(GAME)
                .inMemory()
                .port(0)
                .adminListen(anyPort())
                .adminToken(TOKEN);
    }

    private static InetSocketAddress anyPort() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    }

    private MirrorServer keep(MirrorServer server) {
        servers.add(server);
        return server;
    }

    /** Single quotes stand for double ones, both ways. */
    private static Reply post(MirrorServer server, String endpoint, String body) throws IOException {
        Reply reply = send(server, "POST /v1/" + endpoint, body, BEARER);
        return new Reply(reply.status, reply.body.strip().replace('"', '\''));
    }

    private static Reply send(MirrorServer server, String line, String body, String... headers) throws IOException {
        InetSocketAddress admin = server.adminAddress().orElseThrow();
        try (Socket socket = new Socket(admin.getAddress(), admin.getPort())) {
            String request = line + " HTTP/1.1\r\nConnection: close\r\n"
                    + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining())
                    + (body.isEmpty() ? "" : "Content-Length: " + body.length() + "\r\n")
                    + "\r\n" + body.replace('\'', '"');
            socket.getOutputStream().write(request.getBytes(UTF_8));
            String response = new String(socket.getInputStream().readAllBytes(), UTF_8);
            return new Reply(
                    Integer.parseInt(response.substring(9, 12)), response.substring(response.indexOf("\r\n\r\n") + 4));
        }
    }
}
