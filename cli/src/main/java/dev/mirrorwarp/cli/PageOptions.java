package dev.mirrorwarp.cli;

import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where, and for how long, a command serves a local mesh's page. */
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class PageOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--port",
            paramLabel = "N",
            defaultValue = "8080",
            description = "The page's port, or 0 for any free one (default: ${DEFAULT-VALUE}).")
    private int port;

    @Option(names = "--seconds", paramLabel = "N", description = "Stop after running this long (default: at Ctrl-C).")
    private @Nullable Double seconds;

    int port() {
        new Bounds(spec).between("--port", port, 0, 65_535);
        return port;
    }

    /** Infinite unless there is a limit. */
    double seconds() {
        return seconds == null ? Double.POSITIVE_INFINITY : new Bounds(spec).between("--seconds", seconds, 0, 1e9);
    }

    /** Says that the port could not be opened, and returns the exit status for that. */
    int reportUnopened(UncheckedIOException cause) {
        spec.commandLine()
                .getErr()
                .println(spec.qualifiedName() + ": " + cause.getMessage() + " (choose another with --port)");
        return ExitCode.SOFTWARE;
    }
}
