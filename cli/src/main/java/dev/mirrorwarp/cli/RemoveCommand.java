package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.serve.ConfigException;
import dev.mirrorwarp.cli.serve.Requests;
import dev.mirrorwarp.cli.serve.StorageConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "remove",
        description = "Removes a mirror from a running mesh for good.",
        footer =
                "%nRun it on the machine of a mirror that is staying, with that mirror's user, file and MIRRORWARP_ variables.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class RemoveCommand implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "NAME", description = "The mirror to remove, which may be running or down.")
    private String name;

    @Option(
            names = "--config",
            required = true,
            paramLabel = "FILE",
            description = "The settings of the mirror to ask.")
    private Path config;

    @Override
    public Integer call() throws InterruptedException {
        try {
            Optional<String> refusal =
                    Requests.remove(StorageConfig.directoryOf(config, System.getenv()), name, PATIENCE);
            if (refusal.isPresent()) {
                spec.commandLine()
                        .getErr()
                        .println(spec.qualifiedName() + ": " + refusal.get().replaceAll("\\R|\\p{Cc}", " "));
                return ExitCode.SOFTWARE;
            }
            spec.commandLine().getOut().println("Removed " + name + ". Take it out of every mirror's [mirrors].");
            return ExitCode.OK;
        } catch (ConfigException e) {
            spec.commandLine().getErr().println(e.getMessage());
            return ExitCode.USAGE;
        }
    }
}
