package dev.mirrorwarp.lab.replay;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.report.Page;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.LongConsumer;
import tools.jackson.databind.json.JsonMapper;

/** Plays a match, and leaves its history and figures in a folder. An earlier replay's files go only once it has succeeded. */
public final class Replay {
    private static final List<String> MIRROR_FILES = List.of(HistoryFiles.STATE, HistoryFiles.RESULTS);

    /**
     * What the report says of the match.
     *
     * @param trace its name
     * @param conditions a sentence or two on how it was played
     */
    public record Caption(String trace, String conditions) {}

    private Replay() {}

    /**
     * Returns the figures that it wrote.
     *
     * @throws ReplayException if the match cannot be finished, or the folder cannot be written
     */
    public static Summary run(
            Trace trace, MeshSpec mesh, MatchDriver driver, Caption caption, Path out, LongConsumer progress) {
        try {
            Path staging = Files.createTempDirectory(Files.createDirectories(out), ".replay-");
            try (Cleanup cleanup = new Cleanup(() -> Cleanup.deleteTree(staging))) {
                MatchResult ending;
                try (HistoryFiles history =
                        new HistoryFiles(staging, mesh.sites().size())) {
                    ending = driver.play(trace, mesh, history, progress);
                }
                Summary summary = Summary.of(trace.rows().size(), ending);
                Page page = new ReplayPage(mesh, summary, ending).page(caption);
                cleanup.unlessEnding(() -> publish(staging, mesh.names(), summary, page, out));
                return summary;
            }
        } catch (IOException e) {
            throw ReplayException.cannotWrite(out, e);
        } catch (UncheckedIOException e) {
            throw ReplayException.cannotWrite(out, requireNonNull(e.getCause()));
        }
    }

    private static void publish(Path staging, List<String> names, Summary summary, Page page, Path out) {
        try {
            Path mirrors = Files.createDirectories(out.resolve("mirrors"));
            removeEarlierMirrors(mirrors);
            for (String name : summary.mirrors()) {
                Path folder = Files.createDirectories(mirrors.resolve(name));
                for (String file : MIRROR_FILES) {
                    Files.move(
                            staging.resolve("" + names.indexOf(name)).resolve(file),
                            folder.resolve(file),
                            StandardCopyOption.REPLACE_EXISTING);
                }
            }
            Files.move(
                    staging.resolve(HistoryFiles.ORDER),
                    out.resolve(HistoryFiles.ORDER),
                    StandardCopyOption.REPLACE_EXISTING);
            Files.writeString(
                    out.resolve("summary.json"),
                    JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(summary) + "\n");
            Files.writeString(out.resolve(Page.FILE), page.html());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Removes what a replay writes there, and nothing that anyone else has put beside it. */
    private static void removeEarlierMirrors(Path mirrors) throws IOException {
        try (DirectoryStream<Path> folders =
                Files.newDirectoryStream(mirrors, path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))) {
            for (Path folder : folders) {
                boolean ours = false;
                for (String file : MIRROR_FILES) {
                    ours |= Files.deleteIfExists(folder.resolve(file));
                }
                if (ours) {
                    // Does nothing to a folder that holds anything else.
                    folder.toFile().delete();
                }
            }
        }
    }
}
