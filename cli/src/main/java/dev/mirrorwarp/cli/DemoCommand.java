package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.demo.Demo;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Play a shooter on three local mirrors, an emulated ocean apart.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class DemoCommand implements Callable<Integer> {
    private static final int BOTS = 6;

    @Spec
    private CommandSpec spec;

    @Mixin
    private PageOptions page;

    @Override
    public Integer call() throws InterruptedException {
        int port = page.port();
        long millis = Math.round(1_000 * page.seconds());
        try (Demo demo = new Demo(port, BOTS)) {
            spec.commandLine().getOut().println("The demo is at " + demo.url());
            Thread.sleep(millis);
            return ExitCode.OK;
        } catch (UncheckedIOException e) {
            return page.reportUnopened(e);
        }
    }
}
