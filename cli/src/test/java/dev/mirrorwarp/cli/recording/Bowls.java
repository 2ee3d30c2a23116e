package dev.mirrorwarp.cli.recording;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.sim.kit.TestMesh;
import dev.mirrorwarp.sim.kit.TestPlayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarOutputStream;

/** A game with a planted bug: one player's boost also multiplies the others' scores. Option {@code mended} takes it out. */
public final class Bowls {
    static final Table<PlayerId, Integer> SCORES =
            Table.of("scores", PlayerId.class, Integer.class).orElse(0);
    static final Table<PlayerId, Integer> MULTIPLIERS =
            Table.of("multipliers", PlayerId.class, Integer.class).orElse(1);
    static final String SHIFTY = "<img src=x onerror=alert(1)>";

    record Bowl(int pins) {}

    record Boost(int times) {}

    record Strike(PlayerId by) {}

    private Bowls() {}

    public static Game game(Map<String, String> options) {
        return Game.builder("bowls")
                .show(SCORES, Audience.room())
                .show(MULTIPLIERS, Audience.owner())
                .effect(Strike.class)
                .command(Boost.class, (boost, world) -> boost(boost, options.containsKey("mended"), world))
                .command(Bowl.class, Bowls::bowl)
                .build();
    }

    /** Ada should end with 3 + 10 points, and has 3 + 70. Returns the settings. */
    public static Path record(Path file) throws IOException {
        TestMesh mesh = TestMesh.recording(game(Map.of()), 3, 1);
        TestPlayer ada = mesh.join("ada", 0);
        TestPlayer other = mesh.join(SHIFTY, 1);
        ada.send(new Bowl(3));
        mesh.run(Duration.ofSeconds(1));
        other.send(new Boost(7));
        mesh.run(Duration.ofSeconds(1));
        ada.send(new Bowl(10));
        mesh.settle();
        mesh.saveRecording(TestMesh.ROOM, file);

        // The command finds the game on its own class path, so the jar need only exist.
        new JarOutputStream(Files.newOutputStream(file.resolveSibling("bowls.jar"))).close();
        Files.writeString(Files.createDirectory(file.resolveSibling("pages")).resolve("index.html"), """
                <!doctype html><link rel="icon" href="data:,"><pre></pre>
                <script type="module">
                import { join } from "/mirrorwarp/mirrorwarp.js";
                const room = await join();
                const scores = room.interpolate("scores");
                const show = () => {
                  document.querySelector("pre").textContent = JSON.stringify([[...scores], [...room.table("multipliers")]]);
                  requestAnimationFrame(show);
                };
                show();
                </script>
                """);
        return Files.writeString(
                file.resolveSibling("bowls.toml"),
                "game.jar = 'bowls.jar'\ngame.class = '" + Bowls.class.getName() + "'\nhttp.pages = 'pages'\n");
    }

    private static void boost(Boost boost, boolean isMended, World world) {
        for (PlayerId player : isMended ? Set.of(world.player()) : world.players()) {
            world.put(MULTIPLIERS, player, player.equals(world.player()) ? 2 : boost.times);
        }
    }

    private static void bowl(Bowl bowl, World world) {
        int points = bowl.pins * world.get(MULTIPLIERS, world.player());
        world.put(SCORES, world.player(), world.get(SCORES, world.player()) + points);
        if (bowl.pins == 10) {
            world.emit(Audience.room(), new Strike(world.player()));
        }
    }
}
