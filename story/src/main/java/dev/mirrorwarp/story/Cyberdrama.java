package dev.mirrorwarp.story;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.StoryFile;
import dev.mirrorwarp.story.stage.StoryGame;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Makes a game of a story. Each room is one performance, and the page is in this package's {@code public} folder. */
public final class Cyberdrama {
    /** The name of the bundled story's file. */
    public static final String BUNDLED = "low-water.yaml";

    private Cyberdrama() {}

    /** The game of the bundled story. */
    public static Game game() {
        return game(bundled());
    }

    /**
     * The game of an author's story.
     *
     * @throws dev.mirrorwarp.story.script.StoryException if the file cannot be read, or has mistakes */
    public static Game game(Path file) {
        return game(StoryFile.read(file));
    }

    /** Mirrors with different stories refuse each other. A stored performance of an earlier story finishes as it began. */
    public static Game game(Story story) {
        return StoryGame.of(story);
    }

    public static Story bundled() {
        try (InputStream in = requireNonNull(Cyberdrama.class.getResourceAsStream(BUNDLED))) {
            return StoryFile.read(BUNDLED, in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
