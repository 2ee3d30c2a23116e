package dev.mirrorwarp.cli.demo;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.arena.Arena;
import dev.mirrorwarp.cli.local.DataFolder;
import dev.mirrorwarp.cli.local.LocalMesh;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.wire.client.Plan;
import java.util.List;

/** The shooter. Its players connect straight to the mirrors. */
final class ArenaDemo implements DemoGame {
    private static final ClassLoader LOADER = ArenaDemo.class.getClassLoader();
    private static final String PAGES = "dev/mirrorwarp/arena/public/";
    private static final List<String> BOT_NAMES =
            List.of("Volt", "Kiwi", "Nova", "Rook", "Fizz", "Echo", "Moth", "Onyx", "Pike", "Wisp");

    private final LocalMesh mesh;

    ArenaDemo(Game arena, DataFolder data) {
        mesh = new LocalMesh(arena, hooks -> hooks.pages("/", LOADER, PAGES), data);
    }

    @Override
    public LocalMesh mesh() {
        return mesh;
    }

    @Override
    public Bot recruit(int number) {
        int series = number / BOT_NAMES.size() + 1;
        String name = BOT_NAMES.get(number % BOT_NAMES.size()) + (series > 1 ? " " + series : "");
        Plan plan = Plan.at(mesh.url(number % LocalMesh.NAMES.size()).toString())
                .room(Demo.ROOM)
                .predict(Arena.Move.class, Arena.POSES, Arena.Move::to);
        return new Bot(plan, new ArenaBot(name));
    }

    @Override
    public long botFrameMillis() {
        return 50;
    }

    @Override
    public void addPages(Hooks hooks) {
        hooks.pages("/", LOADER, "dev/mirrorwarp/cli/demo/public/").pages("/arena/", LOADER, PAGES + "arena/");
    }

    @Override
    public void close() {
        mesh.close();
    }
}
