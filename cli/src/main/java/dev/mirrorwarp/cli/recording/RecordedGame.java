package dev.mirrorwarp.cli.recording;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.arena.Arena;
import dev.mirrorwarp.cli.operate.FailureMessages;
import dev.mirrorwarp.cli.serve.ConfiguredGame;
import dev.mirrorwarp.core.recording.Playback;
import dev.mirrorwarp.core.recording.RecordingException;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.football.Football;
import dev.mirrorwarp.server.Hooks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A recording, and the game to run it with.
 *
 * @param pages adds the game's own pages
 */
public record RecordedGame(RecordingFile file, GameRules rules, Consumer<Hooks> pages) {
    private static final Path USUAL_CONFIG = Path.of("mirrorwarp.toml");

    /**
     * Without a configuration, the game is that of this folder's, or else the demo's of the recording's name.
     *
     * @throws RecordingException if the file is no sound recording
     * @throws ConfigException if the configuration has a mistake
     */
    public static RecordedGame open(Path path, @Nullable Path config) {
        RecordingFile file = read(path);
        if (config == null && !Files.exists(USUAL_CONFIG)) {
            return switch (file.header().game()) {
                case "arena" -> builtIn(file, Arena.game(), Arena.class);
                case "football" -> builtIn(file, Football.game(), Football.class);
                default ->
                    throw new RecordingException(
                            "it is of " + file.header().game() + ": name that game's settings with --config");
            };
        }
        ConfiguredGame configured = new ConfiguredGame(config == null ? USUAL_CONFIG : config);
        return new RecordedGame(
                file,
                Playback.rulesOf(configured.game()),
                hooks -> configured
                        .pageFolder()
                        .ifPresentOrElse(hooks::pages, () -> configured.pages().accept(hooks)));
    }

    public String room() {
        return file.header().room();
    }

    private static RecordedGame builtIn(RecordingFile file, Game game, Class<?> home) {
        String folder = home.getPackageName().replace('.', '/') + "/public/";
        return new RecordedGame(file, Playback.rulesOf(game), hooks -> hooks.pages("/", home.getClassLoader(), folder));
    }

    private static RecordingFile read(Path path) {
        if (!Files.isRegularFile(path)) {
            throw new RecordingException(
                    Files.exists(path) ? "it is not a file: name one recording" : "there is no such file");
        }
        try {
            RecordingFile.requireSize(Files.size(path));
            return new RecordingFile(Files.readAllBytes(path));
        } catch (IOException e) {
            throw new RecordingException("cannot read it: " + FailureMessages.causeOf(e), e);
        }
    }
}
