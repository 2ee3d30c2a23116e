package dev.mirrorwarp.cli;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.cli.operate.FailureMessages;
import dev.mirrorwarp.cli.recording.RecordedGame;
import dev.mirrorwarp.cli.recording.TraceWriter;
import dev.mirrorwarp.cli.recording.WatchServer;
import dev.mirrorwarp.cli.serve.ConfigException;
import dev.mirrorwarp.core.recording.RecordingException;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.core.recording.Verification;
import dev.mirrorwarp.lab.input.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "recording",
        description = "Watch a recorded room, verify it against the rules, or make a trace of it.",
        footer = "%nThe guide is docs/recordings.md.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class RecordingCommand {
    private static final String CUT_SHORT = " The file has no end: it is still being written, or was cut short there.";

    static final class GameOption {
        @Option(
                names = "--config",
                paramLabel = "FILE",
                description = "The settings that name the game (default: mirrorwarp.toml, or else a demo's game).")
        private @Nullable Path config;
    }

    private record Source(Path file, @Nullable Path config) {}

    private interface Work {
        int with(RecordedGame game) throws InterruptedException;
    }

    @Spec
    private CommandSpec spec;

    @Command(name = "watch", description = "Show the game's page as a player saw it, beside its tables and events.")
    int watch(
            @Parameters(paramLabel = "FILE", description = "The recording.") Path file,
            @Mixin GameOption option,
            @Mixin PageOptions page)
            throws InterruptedException {
        Source source = new Source(file, option.config);
        int port = page.port();
        long millis = Math.round(1_000 * page.seconds());
        return run(source, game -> {
            try (WatchServer server = new WatchServer(game, port)) {
                spec.commandLine().getOut().println("The recording is at " + server.url());
                Thread.sleep(millis);
                return ExitCode.OK;
            } catch (UncheckedIOException e) {
                return page.reportUnopened(e);
            }
        });
    }

    @Command(
            name = "verify",
            description = "Run it again, and name the first event that differs. The status is 1 if one does.")
    int verify(
            @Parameters(paramLabel = "FILE", arity = "1..*", description = "The recordings.") List<Path> files,
            @Mixin GameOption option)
            throws InterruptedException {
        int status = ExitCode.OK;
        for (Path file : files) {
            status = Math.max(status, verify(new Source(file, option.config)));
        }
        return status;
    }

    private int verify(Source source) throws InterruptedException {
        return run(source, game -> {
            Verification result = Verification.of(game.file(), game.rules());
            RecordingFile file = game.file();
            say(
                    source,
                    result.difference()
                            .orElseGet(() -> String.format(
                                    Locale.ROOT,
                                    "verified %,d events of room \"%s\", up to %s. %s%s",
                                    result.events(),
                                    game.room(),
                                    file.clockAt(file.endMicros()),
                                    result.comparedHashes()
                                            ? "Every hash matches."
                                            : "The game's version or types have changed, so its rows and effects were compared, and no hashes.",
                                    file.isComplete() ? "" : CUT_SHORT)));
            return result.difference().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
        });
    }

    @Command(name = "trace", description = "Write it as a trace for replay, without names or values.")
    int trace(
            @Parameters(paramLabel = "FILE", description = "The recording.") Path file,
            @Mixin GameOption option,
            @Option(names = "--out", required = true, paramLabel = "FILE", description = "The CSV file to write.")
                    Path out)
            throws InterruptedException {
        Source source = new Source(file, option.config);
        return run(source, game -> {
            TraceWriter.Summary trace = writeTrace(game, source.file, out);
            say(
                    source,
                    String.format(
                                    Locale.ROOT,
                                    "wrote %,d events of %,d players to %s.",
                                    trace.lines(),
                                    trace.players(),
                                    out)
                            + (trace.shortened() == 0
                                    ? ""
                                    : " " + trace.shortened()
                                            + " of them touch too many rows for a trace, and lack some.")
                            + (!trace.isWhole()
                                    ? " The rest is past a trace's limits."
                                    : game.file().isComplete() ? "" : CUT_SHORT));
            return ExitCode.OK;
        });
    }

    /** Whole or not at all. */
    private static TraceWriter.Summary writeTrace(RecordedGame game, Path recording, Path out) {
        try {
            if (Files.exists(out) && (!Files.isRegularFile(out) || Files.isSameFile(recording, out))) {
                throw new InputException(
                        out.toString(), "it is the recording, or no file: give the trace another name");
            }
            Path draft =
                    Files.createTempFile(requireNonNull(out.toAbsolutePath().getParent()), ".trace-", ".part");
            try {
                TraceWriter.Summary trace = TraceWriter.write(game, Files.newBufferedWriter(draft));
                if (trace.lines() == 0) {
                    throw new RecordingException("none of its events is a player's, or touches a table of the game's");
                }
                Files.move(draft, out, StandardCopyOption.REPLACE_EXISTING);
                return trace;
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new InputException(out.toString(), "cannot write it: " + FailureMessages.causeOf(e));
        }
    }

    private int run(Source source, Work work) throws InterruptedException {
        try {
            return work.with(RecordedGame.open(source.file, source.config));
        } catch (RecordingException e) {
            spec.commandLine().getErr().println(InputException.printable(source.file + ": " + e.getMessage()));
            return ExitCode.USAGE;
        } catch (ConfigException e) {
            spec.commandLine().getErr().println(e.getMessage());
            return ExitCode.USAGE;
        }
    }

    /** The line may hold what players have typed. */
    private void say(Source source, String line) {
        spec.commandLine().getOut().println(InputException.printable(source.file + ": " + line));
    }
}
