package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.dev.DevServer;
import dev.mirrorwarp.cli.dev.Project;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "dev", description = "Run your game on three local mirrors, and rebuild it when you save.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class DevCommand implements Callable<Integer> {
    private static final long POLL_MILLIS = 400;

    @Spec
    private CommandSpec spec;

    @Mixin
    private ProjectFolder folder;

    @Mixin
    private PageOptions page;

    @Override
    public Integer call() throws InterruptedException {
        int port = page.port();
        double limitNanos = 1e9 * page.seconds();
        PrintWriter err = spec.commandLine().getErr();
        Project project = folder.open();
        err.println("Building");
        try (DevServer devServer = new DevServer(project, port, err::println)) {
            spec.commandLine().getOut().println("The game is at " + devServer.url());
            err.println("Its rooms are recorded in " + project.recordings());
            for (long start = System.nanoTime(); System.nanoTime() - start < limitNanos; ) {
                Thread.sleep(POLL_MILLIS);
                devServer.refresh();
            }
            return devServer.isRunning() ? ExitCode.OK : ExitCode.USAGE;
        } catch (UncheckedIOException e) {
            return page.reportUnopened(e);
        }
    }
}
