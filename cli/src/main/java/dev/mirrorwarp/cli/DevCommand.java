package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.dev.BuildException;
import dev.mirrorwarp.cli.dev.Maven;
import dev.mirrorwarp.cli.dev.Project;
import dev.mirrorwarp.cli.dev.Workshop;
import dev.mirrorwarp.cli.serve.ConfigException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "dev", description = "Run your game on three local mirrors, and rebuild it when you save.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class DevCommand implements Callable<Integer> {
    private static final long POLL_MILLIS = 400;

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "DIR",
            defaultValue = ".",
            description = "The folder with mirrorwarp.toml (default: this one).")
    private Path folder;

    @Option(
            names = "--port",
            paramLabel = "N",
            defaultValue = "8080",
            description = "The page's port, or 0 for any free one (default: ${DEFAULT-VALUE}).")
    private int port;

    @Option(names = "--seconds", paramLabel = "N", description = "Stop after running this long (default: at Ctrl-C).")
    private @Nullable Double seconds;

    @Override
    public Integer call() throws InterruptedException {
        Bounds bounds = new Bounds(spec);
        bounds.between("--port", port, 0, 65_535);
        double limitNanos =
                seconds == null ? Double.POSITIVE_INFINITY : 1e9 * bounds.between("--seconds", seconds, 0, 1e9);
        PrintWriter err = spec.commandLine().getErr();
        Project project = new Project(folder, new Maven());
        err.println("Building");
        try (Workshop workshop = new Workshop(project, port, err::println)) {
            spec.commandLine().getOut().println("The game is at " + workshop.url());
            for (long start = System.nanoTime(); System.nanoTime() - start < limitNanos; ) {
                Thread.sleep(POLL_MILLIS);
                workshop.refresh();
            }
            return ExitCode.OK;
        } catch (BuildException | ConfigException e) {
            err.println(e.getMessage());
            return ExitCode.USAGE;
        } catch (UncheckedIOException e) {
            err.println(spec.qualifiedName() + ": " + e.getMessage() + " (choose another with --port)");
            return ExitCode.SOFTWARE;
        }
    }
}
