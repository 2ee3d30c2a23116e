package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.dev.Scaffold;
import dev.mirrorwarp.cli.dev.Template;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "new", description = "Start a game: a Maven project with rules, a page and tests.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class NewCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
    private Path folder;

    @Option(names = "--physics", description = "Start from a game that steps at a fixed rate, on players' inputs.")
    private boolean physics;

    @Override
    public Integer call() throws IOException {
        Scaffold.write(folder, physics ? Template.PHYSICS : Template.RACE, Main.Version.number());
        spec.commandLine()
                .getOut()
                .println("Wrote a game to " + folder
                        + ". In that folder, \"mirrorwarp dev\" runs it, and \"mvn verify\" tests it.");
        return ExitCode.OK;
    }
}
