package dev.mirrorwarp.cli.story;

import dev.mirrorwarp.story.check.StoryChecker;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.StoryException;
import dev.mirrorwarp.story.script.StoryFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Hands each saved version of a story's file to a {@link StoryServer}, and checks it in the background. */
public final class StoryWatcher implements AutoCloseable {
    private final Path file;
    private final StoryServer server;
    private final PrintWriter out;
    private final PrintWriter err;
    private final AtomicInteger saves = new AtomicInteger();
    private final ExecutorService checker = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "story-check");
        thread.setDaemon(true);
        return thread;
    });

    private List<?> seen;
    private List<?> loaded;
    private boolean hasPlayed;

    /** Does nothing until it is told to {@link #load} or {@link #play}. */
    public StoryWatcher(Path file, StoryServer server, PrintWriter out, PrintWriter err) {
        this.file = file;
        this.server = server;
        this.out = out;
        this.err = err;
        seen = stamp();
        loaded = seen;
    }

    /** Whether the file has ever been free of mistakes. */
    public boolean hasPlayed() {
        return hasPlayed;
    }

    /** Loads the file once it has changed, and has then stayed the same since the last call. An editor may write it in several steps. */
    public void poll() {
        List<?> stamp = stamp();
        if (stamp.equals(seen) && !stamp.equals(loaded)) {
            loaded = stamp;
            load();
        }
        seen = stamp;
    }

    public void load() {
        try {
            play(StoryFile.read(file));
        } catch (StoryException e) {
            saves.incrementAndGet();
            server.showMistakes(e.lines());
            err.println(e.getMessage());
            if (!hasPlayed) {
                out.println("Waiting for " + file + " to be mended, at " + server.url());
            }
        }
    }

    public void play(Story story) {
        int save = saves.incrementAndGet();
        String title = CheckPrinter.oneLine("\"" + story.title() + "\"");
        if (server.play(story)) {
            out.println(
                    hasPlayed
                            ? title + " has changed, and starts again"
                            : title + " is at " + server.url() + System.lineSeparator() + "The author's map is at "
                                    + server.url().resolve("author/"));
        }
        hasPlayed = true;
        server.showOutline(StoryOutline.unchecked(story));
        checker.execute(() -> check(story, save));
    }

    @Override
    public void close() {
        saves.incrementAndGet();
        checker.shutdownNow();
    }

    private void check(Story story, int save) {
        if (save == saves.get()) {
            CheckPrinter findings =
                    new CheckPrinter(file, story, StoryChecker.check(story, StoryChecker.DEFAULT_BOUND));
            if (save == saves.get()) {
                server.showOutline(StoryOutline.checked(findings));
                findings.warnings().forEach(err::println);
            }
        }
    }

    /** Differs after a save, also by an editor that replaces the file. */
    private List<?> stamp() {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return Arrays.asList(attributes.lastModifiedTime(), attributes.size(), attributes.fileKey());
        } catch (IOException missing) {
            return List.of();
        }
    }
}
