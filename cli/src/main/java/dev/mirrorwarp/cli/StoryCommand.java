package dev.mirrorwarp.cli;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.cli.story.CheckPrinter;
import dev.mirrorwarp.cli.story.StoryServer;
import dev.mirrorwarp.cli.story.StoryWatcher;
import dev.mirrorwarp.story.Cyberdrama;
import dev.mirrorwarp.story.check.StoryChecker;
import dev.mirrorwarp.story.script.Catalogue;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.StoryException;
import dev.mirrorwarp.story.script.StoryFile;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "story",
        description = "Check a story, or play it with others in a browser.",
        footer = "%nThe author's guide is docs/stories.md.")
@SuppressWarnings("NullAway.Init") // Picocli sets the field.
final class StoryCommand {
    private static final int MAX_BOUND = 200;
    private static final int POLL_MILLIS = 150;

    @Spec
    private CommandSpec spec;

    @Command(
            name = "check",
            description = {
                "Play a story in all the ways that it can be played, and print a way to each ending.",
                "Mistakes and warnings come with their lines. The status is 2 if there are mistakes."
            })
    int check(
            @Parameters(paramLabel = "FILE", arity = "0..1", description = "The story (default: the bundled one).")
                    @Nullable
                    Path file,
            @Option(
                            names = "--bound",
                            paramLabel = "N",
                            defaultValue = "" + StoryChecker.DEFAULT_BOUND,
                            description =
                                    "Stop after N million reads and writes of the story's facts (default: ${DEFAULT-VALUE}).")
                    int bound,
            @Option(names = "--strict", description = "End with status 2 for warnings too.") boolean strict) {
        new Bounds(subcommand("check")).between("--bound", bound, 1, MAX_BOUND);
        try {
            Story story = file == null ? Cyberdrama.bundled() : StoryFile.read(file);
            CheckPrinter printer = new CheckPrinter(nameOf(file), story, StoryChecker.check(story, bound));
            printer.warnings().forEach(spec.commandLine().getErr()::println);
            printer.lines().forEach(spec.commandLine().getOut()::println);
            return strict && !printer.warnings().isEmpty() ? ExitCode.USAGE : ExitCode.OK;
        } catch (StoryException e) {
            return report(e);
        } catch (OutOfMemoryError e) {
            spec.commandLine()
                    .getErr()
                    .println("the search has filled the memory; lower --bound, or raise -Xmx in JAVA_OPTS");
            return ExitCode.SOFTWARE;
        }
    }

    @Command(name = "messages", description = "Print the engine's own words, for a story to translate or reword.")
    int messages(
            @Parameters(
                            paramLabel = "LANGUAGE",
                            defaultValue = "en",
                            description = "en (the default), fr, it, es, de or ar.")
                    String language) {
        if (!Catalogue.LANGUAGES.contains(language)) {
            throw new ParameterException(
                    subcommand("messages").commandLine(),
                    "LANGUAGE must be one of " + String.join(", ", Catalogue.LANGUAGES));
        }
        Catalogue.text(language).lines().forEach(spec.commandLine().getOut()::println);
        return ExitCode.OK;
    }

    @Command(
            name = "play",
            description = "Play a story on three local mirrors, at one address. Saving its file starts it again.")
    int play(
            @Parameters(paramLabel = "FILE", arity = "0..1", description = "The story (default: the bundled one).")
                    @Nullable
                    Path file,
            @Option(
                            names = "--port",
                            paramLabel = "N",
                            defaultValue = "8080",
                            description = "The page's port, or 0 for any free one (default: ${DEFAULT-VALUE}).")
                    int port,
            @Option(names = "--seconds", paramLabel = "N", description = "Stop after this long (default: at Ctrl-C).")
                    @Nullable
                    Double seconds)
            throws InterruptedException {
        CommandSpec play = subcommand("play");
        Bounds bounds = new Bounds(play);
        bounds.between("--port", port, 0, 65_535);
        long millis =
                seconds == null ? Long.MAX_VALUE : Math.round(1_000 * bounds.between("--seconds", seconds, 0, 1e9));
        if (file != null && (!Files.exists(file) || Files.isDirectory(file))) {
            // There is nothing to wait for, and checking says why.
            return check(file, 1, false);
        }
        PrintWriter out = spec.commandLine().getOut();
        try (StoryServer server = new StoryServer(port);
                StoryWatcher watcher = new StoryWatcher(
                        nameOf(file), server, out, spec.commandLine().getErr())) {
            if (file == null) {
                watcher.play(Cyberdrama.bundled());
                Thread.sleep(millis);
            } else {
                watcher.load();
                for (long left = millis; left > 0; left -= POLL_MILLIS) {
                    Thread.sleep(Math.min(left, POLL_MILLIS));
                    watcher.poll();
                }
            }
            return watcher.hasPlayed() ? ExitCode.OK : ExitCode.USAGE;
        } catch (UncheckedIOException e) {
            spec.commandLine()
                    .getErr()
                    .println(play.qualifiedName() + ": " + e.getMessage() + " (choose another with --port)");
            return ExitCode.SOFTWARE;
        }
    }

    private int report(StoryException mistakes) {
        spec.commandLine().getErr().println(mistakes.getMessage());
        return ExitCode.USAGE;
    }

    private static Path nameOf(@Nullable Path file) {
        return file == null ? Path.of(Cyberdrama.BUNDLED) : file;
    }

    private CommandSpec subcommand(String name) {
        return requireNonNull(spec.subcommands().get(name)).getCommandSpec();
    }
}
