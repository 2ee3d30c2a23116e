package dev.mirrorwarp.server.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.server.MirrorServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What the console asks and does, over HTTP. */
@Timeout(120)
class RoomsApiTest {
    enum Crop {
        RYE,
        OATS
    }

    record Sow(Crop crop) {}

    record Rent(PlayerId tenant, long gold, Optional<String> remark) {}

    record Share(Map<PlayerId, List<Rent>> rents) {}

    record Harvest(int plot) {}

    private static final Table<Integer, Crop> PLOTS = Table.of("plots", Integer.class, Crop.class);
    private static final int FARMS = 300;

    private static MirrorServer server;
    private static AdminClient admin;

    /** After a restart, all rooms sleep. */
    @BeforeAll
    static void start(@TempDir Path data) {
        Game.Builder game = Game.builder("farms")
                .serverCommand(Rent.class, (rent, world) -> {})
                .serverCommand(Share.class, (share, world) -> {});
        game.kind("farm")
                .table(PLOTS)
                .serverCommand(Sow.class, (sow, world) -> {
                    world.put(PLOTS, 1, sow.crop);
                    world.repeat("harvest", Duration.ofHours(1), new Harvest(1));
                })
                .timer(Harvest.class, (harvest, world) -> {});
        try (MirrorServer first =
                AdminClient.server(game.build()).dataDirectory(data).start()) {
            IntStream.range(0, FARMS)
                    .mapToObj(farm -> first.backend().submit("farm:" + farm, "k", new Sow(Crop.RYE)))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        server = AdminClient.server(game.build()).dataDirectory(data).start();
        admin = new AdminClient(server);
    }

    @AfterAll
    static void stop() {
        server.kill();
    }

    @Test
    void sleepingRoomsAreListedAndReadWithoutWaking() throws Exception {
        double wakes = admin.metric("room_wakes_total");
        List<String> names = new ArrayList<>();
        String page = "";
        do {
            AdminClient.Reply reply = admin.post("rooms", Map.of("kind", "farm", "limit", 70, "page", page));
            reply.body()
                    .path("rows")
                    .forEach(room -> names.add(room.path("name").asString()));
            page = reply.text("next");
        } while (!page.isEmpty());

        assertThat(names).hasSize(FARMS).doesNotHaveDuplicates().isSorted();
        assertThat(rows("rooms", Map.of("kind", "farm", "prefix", "29"))).hasSize(11);
        assertThat(rows("rooms", Map.of("state", "quarantined"))).isEmpty();
        Map<String, String> farm = Map.of("room", "farm:7");
        assertThat(json(admin.post("room", farm).body()))
                .matches("\\{'name':'farm:7','kind':'farm','state':'asleep','players':0,'recorded':false,"
                        + "'full':false,'slowed':false}");
        assertThat(rows("seats", farm)).isEmpty();
        assertThat(json(rows("timers", farm).get(0)))
                .matches("\\{'type':'Harvest','value':\\{'plot':1},'name':'harvest','dueSeconds':3[0-9.]+,"
                        + "'everySeconds':3600.0}");
        assertThat(json(admin.post("read", Map.of("room", "farm:7", "table", "plots", "limit", 1))
                        .body()))
                .endsWith(",'rows':[{'key':1,'value':'RYE'}]}");
        assertThat(admin.metric("room_wakes_total")).isEqualTo(wakes);
    }

    @Test
    void aRoomThatDoesNotExistIsSaidNotTo() throws Exception {
        admin.post("submit", rent("closed"));
        assertThat(admin.post("close", Map.of("room", "closed", "key", "close")).text("outcome"))
                .isEqualTo("APPLIED");

        for (String room : List.of("closed", "farm:never")) {
            for (String endpoint : List.of("room", "seats", "timers")) {
                AdminClient.Reply reply = admin.post(endpoint, Map.of("room", room));
                assertThat(reply.status()).isEqualTo(404);
                assertThat(json(reply.body())).contains("'exists':false", "there is no such room");
            }
            assertThat(json(admin.post("players", Map.of("room", room)).body()))
                    .isEqualTo("{'players':[],'exists':false}");
            assertThat(json(admin.post("read", Map.of("room", room, "table", "plots"))
                            .body()))
                    .endsWith("'rows':[],'exists':false}");
        }
        assertThat(admin.post("record", Map.of("room", "closed", "key", "k", "on", true))
                        .text("reason"))
                .isEqualTo("there is no such room");
        assertThat(rows("rooms", Map.of("prefix", "closed"))).isEmpty();
    }

    @Test
    void anActionShowsInTheRoomAndItsRuleInTheReport() throws Exception {
        admin.post("submit", rent("hall"));
        admin.post("record", Map.of("room", "hall", "key", "k", "on", true));

        assertThat(json(rows("rooms", Map.of("kind", "", "prefix", "hall")))).contains("'recorded':true");
        assertThat(json(admin.post("rules", Map.of()).body()))
                .containsPattern("'kind':'','rule':'Rent','trigger':'server command','runs':[1-9]")
                .contains("'rule':'SetRecorded','trigger':'engine'");
    }

    @Test
    void theEnginesOwnRoomsAreNotTakenForTheDefaultKinds() throws Exception {
        admin.post("ban", Map.of("key", "k", "player", "eve", "seconds", 60));

        assertThat(json(admin.post("rules", Map.of()).body())).contains("'kind':'$mirrorwarp','rule':'Ban'");
    }

    @Test
    void theGameDescribesItsServerCommands() throws Exception {
        assertThat(json(admin.post("game", Map.of()).body()))
                .contains(
                        "'records':'chosen'",
                        "{'name':'tenant','type':'PlayerId','example':'','choices':[]}",
                        "{'name':'gold','type':'LONG','example':0,'choices':[]}",
                        "'type':'Map<PlayerId, List<Rent[tenant: PlayerId, gold: LONG, remark: Optional<TEXT>]>>'",
                        "'name':'farm','tables':['plots']",
                        "{'name':'crop','type':'Crop','example':'RYE','choices':['RYE','OATS']}");
    }

    @Test
    void aBadQueryIsRefused() throws Exception {
        for (Map<String, ?> query : List.<Map<String, ?>>of(
                Map.of("kind", "barn"),
                Map.of("state", "open"),
                Map.of("limit", 0),
                Map.of("limit", 1_001),
                Map.of("page", "?"),
                Map.of("name", "farm"))) {
            assertThat(admin.post("rooms", query).status()).as("%s", query).isEqualTo(400);
        }
    }

    @Test
    void aNameCannotBreakALineOfTheAuditLog() {
        assertThat(AuditLog.printable("é\u0085\u2028\u202e$1")).isEqualTo("é\\u0085\\u2028\\u202e$1");
    }

    private static Map<String, ?> rent(String room) {
        return Map.of("room", room, "key", "rent", "command", "Rent", "value", Map.of("tenant", "ada", "gold", 1));
    }

    private static JsonNode rows(String endpoint, Map<String, ?> request) throws Exception {
        AdminClient.Reply reply = admin.post(endpoint, request);
        assertThat(reply.status()).isEqualTo(200);
        return reply.body().path("rows");
    }

    private static String json(JsonNode node) {
        return node.toString().replace('"', '\'');
    }
}
