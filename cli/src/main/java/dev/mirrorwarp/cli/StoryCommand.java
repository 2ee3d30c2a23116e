package dev.mirrorwarp.cli;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.cli.story.StoryServer;
import dev.mirrorwarp.story.Cyberdrama;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.script.StoryException;
import dev.mirrorwarp.story.script.StoryFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "story",
        description = "Check a story, or play it with others in a browser.",
        footer = "%nThe author's guide is docs/stories.md.")
@SuppressWarnings("NullAway.Init") // Picocli sets the field.
final class StoryCommand {
    @Spec
    private CommandSpec spec;

    @Command(
            name = "check",
            description = "List a story's mistakes, each with its line. The status is 2 if there are any.")
    int check(@Parameters(paramLabel = "FILE", description = "The story, in YAML.") Path file) {
        try {
            Story story = StoryFile.read(file);
            int roles = story.roles().size();
            spec.commandLine()
                    .getOut()
                    .println("%s: no mistakes in \"%s\" (%s, %s, %s, %s, %s)"
                            .formatted(
                                    file,
                                    oneLine(story.title()),
                                    count(roles, "role"),
                                    count(story.people().size() - roles, "npc"),
                                    count(story.places().size(), "place"),
                                    count(story.items().size(), "item"),
                                    count(story.endings().size(), "ending")));
            return ExitCode.OK;
        } catch (StoryException e) {
            return report(e);
        }
    }

    @Command(name = "play", description = "Play a story on three local mirrors, at one address.")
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
        CommandSpec play = requireNonNull(spec.subcommands().get("play")).getCommandSpec();
        Bounds bounds = new Bounds(play);
        bounds.between("--port", port, 0, 65_535);
        long millis =
                seconds == null ? Long.MAX_VALUE : Math.round(1_000 * bounds.between("--seconds", seconds, 0, 1e9));
        try {
            Story story = file == null ? Cyberdrama.bundled() : StoryFile.read(file);
            try (StoryServer storyServer = new StoryServer(story, port)) {
                spec.commandLine().getOut().println("\"" + oneLine(story.title()) + "\" is at " + storyServer.url());
                Thread.sleep(millis);
            }
            return ExitCode.OK;
        } catch (StoryException e) {
            return report(e);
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

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\R|\\p{Cc}", " ");
    }
}
