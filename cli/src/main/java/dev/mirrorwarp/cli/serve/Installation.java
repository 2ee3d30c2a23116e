package dev.mirrorwarp.cli.serve;

import dev.mirrorwarp.api.Game;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What commands other than {@code serve} need of a mirror's settings. Each method may throw {@link ConfigException}. */
public final class Installation {
    private final Config config;

    public Installation(Path file, Map<String, String> environment) {
        config = new Config(file, environment);
    }

    public String name() {
        Optional<String> name = config.find("name").map(Setting::text);
        if (name.isEmpty() && !config.names("mirrors").isEmpty()) {
            throw config.refuse(List.of("mirrors"), "say which of the mirrors this is, with name or MIRRORWARP_NAME");
        }
        return name.orElse("local");
    }

    public Game game() {
        return GameCode.find(config).game(config);
    }

    public Path dataDirectory() {
        return StorageConfig.directory(config)
                .orElseThrow(() -> config.refuse(List.of("storage"), "a mirror in memory has no data directory"));
    }
}
