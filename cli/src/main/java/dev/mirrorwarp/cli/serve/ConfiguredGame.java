package dev.mirrorwarp.cli.serve;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.server.Hooks;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The game that a configuration names, without a mirror. Each method throws {@link ConfigException} at a mistake. */
public final class ConfiguredGame {
    private final Path file;
    private final Config config;

    public ConfiguredGame(Path file) {
        this(file, System.getenv());
    }

    private ConfiguredGame(Path file, Map<String, String> environment) {
        this.file = file;
        config = new Config(file, environment);
    }

    /** Nothing, for a game that is built in. */
    public Optional<Path> jar() {
        return config.find("game.jar").map(Setting::path);
    }

    /** The folder that is served in place of the jar's pages. */
    public Optional<Path> pageFolder() {
        return config.find("http.pages").map(Setting::path);
    }

    /** The file that the game is made from, if it has one. */
    public Optional<Path> gameFile() {
        return config.find("game.file").map(Setting::path);
    }

    /** The same game, from another copy of its jar. */
    public ConfiguredGame from(Path jar) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put(Keys.variable(List.of("game", "jar")), jar.toString());
        return new ConfiguredGame(file, environment);
    }

    public Game game() {
        return GameCode.find(config).game(config);
    }

    /** Adds the pages that come with the game's code. */
    public Consumer<Hooks> pages() {
        GameCode code = GameCode.find(config);
        return hooks -> hooks.pages("/", code.pageLoader(), code.pageFolder());
    }
}
