package dev.mirrorwarp.cli.demo;

import dev.mirrorwarp.cli.local.Control;
import dev.mirrorwarp.cli.local.DataFolder;
import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.football.Driver;
import dev.mirrorwarp.football.Football;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.wire.client.Plan;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Car football. Its players come by way of a {@link RegionRouter}, which can send them all to one server. */
final class FootballDemo implements DemoGame {
    private static final ClassLoader LOADER = FootballDemo.class.getClassLoader();
    private static final String PAGES = "dev/mirrorwarp/football/public/";
    private static final String MIRRORS = "mirrors";
    private static final String ONE_SERVER = "one server";

    /**
     * What the page is told, as JSON.
     *
     * @param urls where the players of each region connect
     * @param oneServer the number of the mirror that has all players, if one does
     */
    record Routes(List<URI> urls, @Nullable Integer oneServer) {}

    private final LocalMesh mesh;
    private final RegionRouter router;

    FootballDemo(DataFolder data) {
        mesh = LocalMesh.behindRelays(Football.game(), hooks -> hooks.pages("/", LOADER, PAGES), data);
        try {
            router = new RegionRouter(mesh);
        } catch (RuntimeException e) {
            mesh.close();
            throw e;
        }
    }

    @Override
    public LocalMesh mesh() {
        return mesh;
    }

    @Override
    public Bot recruit(int number) {
        URI url = router.urls().get(number % LocalMesh.NAMES.size());
        // In pairs, because teams alternate too, and each should have both devices.
        Driver.Device device = number / 2 % 2 == 0 ? Driver.Device.KEYBOARD : Driver.Device.GAMEPAD;
        return new Bot(Plan.at(url.toString()).room(Demo.ROOM), new FootballBot(device));
    }

    @Override
    public long botFrameMillis() {
        return 16;
    }

    @Override
    public void addPages(Hooks hooks) {
        hooks.pages("/", LOADER, "dev/mirrorwarp/cli/demo/football/").pages("/football/", LOADER, PAGES + "football/");
    }

    @Override
    public List<Control> controls() {
        Control servers = Control.menu(
                        "servers",
                        List.of(MIRRORS, ONE_SERVER),
                        () -> router.oneServer() == null ? MIRRORS : ONE_SERVER,
                        this::setServers)
                .described("Servers", "Each player on their region's mirror, or all on one at the best place");
        return Stream.concat(mesh.controls().stream(), Stream.of(servers)).toList();
    }

    @Override
    public @Nullable CompletionStage<Hooks.Response> handle(Hooks.Request request) {
        if (!request.method().equals("GET") || !request.path().equals("/routes")) {
            return null;
        }
        Routes routes = new Routes(router.urls(), router.oneServer());
        return CompletableFuture.completedFuture(
                Hooks.Response.json(JsonMapper.shared().writeValueAsString(routes)));
    }

    @Override
    public void close() {
        router.close();
        mesh.close();
    }

    private void setServers(String choice) {
        switch (choice) {
            case MIRRORS -> router.useMirrors();
            case ONE_SERVER -> router.useOneServer();
            default -> throw new IllegalArgumentException("servers is '" + MIRRORS + "' or '" + ONE_SERVER + "'");
        }
    }
}
