package dev.mirrorwarp.cli.serve;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the {@code [storage]} table. */
public final class StorageConfig {
    private static final String DEFAULT_FOLDER = "mirrorwarp-data";

    private StorageConfig() {}

    /**
     * The data directory of the mirror that a file and the environment describe.
     *
     * @throws ConfigException if it has none, or they have a mistake
     */
    public static Path directoryOf(Path file, Map<String, String> environment) {
        Config config = new Config(file, environment);
        return directory(config)
                .orElseThrow(() -> config.refuse(List.of("storage"), "a mirror in memory takes no requests"));
    }

    /** Nothing, for a world in memory. Mirrors that share a file each get a folder of their own. */
    static Optional<Path> directory(Config config) {
        Optional<Setting> given = config.find("storage.directory");
        Optional<Setting> memory = config.find("storage.memory").filter(Setting::flag);
        if (given.isPresent() && memory.isPresent()) {
            throw memory.get().refuse("set this or storage.directory, not both");
        } else if (memory.isPresent()) {
            return Optional.empty();
        }
        Path folder = config.file().resolveSibling(DEFAULT_FOLDER);
        return given.map(Setting::path)
                .or(() -> config.find("name").map(it -> it.blame(() -> folder.resolve(it.text()))))
                .or(() -> Optional.of(folder.resolve("local")));
    }
}
