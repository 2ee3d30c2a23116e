package dev.mirrorwarp.story.script;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads and checks stories. */
public final class StoryFile {
    private StoryFile() {}

    /**
     * Reads a file.
     *
     * @throws StoryException if the file cannot be read, or has mistakes */
    public static Story read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in);
        } catch (NoSuchFileException e) {
            throw new StoryException(file + ": there is no such file");
        } catch (AccessDeniedException e) {
            throw new StoryException(file + ": you may not read this file");
        } catch (IOException e) {
            throw new StoryException(file + ": cannot read it: " + e.getMessage());
        }
    }

    /** Reads a story again that was found free of mistakes. Its parts have no lines. */
    public static Story read(Source source) {
        return new StoryParser(source.root(), new Mistakes("story " + source.digest())).read();
    }

    /**
     * Reads a stream, and leaves it open.
     *
     * @throws StoryException if it has mistakes, which it gives under {@code name} */
    public static Story read(String name, InputStream in) throws IOException {
        Mistakes mistakes = new Mistakes(name);
        Story story =
                new StoryParser(YamlReader.read(in.readNBytes(YamlReader.MAX_BYTES + 1), mistakes), mistakes).read();
        // A misspelt name would make all that depends on it look impossible.
        mistakes.requireNone();
        ReachabilityCheck.check(story, mistakes);
        mistakes.requireNone();
        return story;
    }
}
