package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.dev.Scaffold;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "new", description = "Start a game: a Maven project with rules, a page and tests.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class NewCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
    private Path folder;

    @Override
    public Integer call() throws IOException {
        Scaffold.write(folder, Main.Version.number());
        spec.commandLine()
                .getOut()
                .println("Wrote a game to " + folder
                        + ". In that folder, \"mirrorwarp dev\" runs it, and \"mvn verify\" tests it.");
        return ExitCode.OK;
    }
}
