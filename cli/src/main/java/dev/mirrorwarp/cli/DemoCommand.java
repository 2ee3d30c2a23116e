package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.demo.Demo;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Play a shooter on three local mirrors, an emulated ocean apart.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class DemoCommand implements Callable<Integer> {
    private static final int BOTS = 6;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--port",
            paramLabel = "N",
            defaultValue = "8080",
            description = "The page's port, or 0 for any free one (default: ${DEFAULT-VALUE}).")
    private int port;

    @Option(names = "--seconds", paramLabel = "N", description = "Stop after this long (default: at Ctrl-C).")
    private @Nullable Double seconds;

    @Override
    public Integer call() throws InterruptedException {
        Bounds bounds = new Bounds(spec);
        bounds.between("--port", port, 0, 65_535);
        long millis =
                seconds == null ? Long.MAX_VALUE : Math.round(1_000 * bounds.between("--seconds", seconds, 0, 1e9));
        try (Demo demo = new Demo(port, BOTS)) {
            spec.commandLine().getOut().println("The demo is at " + demo.url());
            Thread.sleep(millis);
            return ExitCode.OK;
        } catch (UncheckedIOException e) {
            spec.commandLine()
                    .getErr()
                    .println(spec.qualifiedName() + ": " + e.getMessage() + " (choose another with --port)");
            return ExitCode.SOFTWARE;
        }
    }
}
