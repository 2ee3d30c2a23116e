package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.operate.FailureMessages;
import dev.mirrorwarp.cli.operate.WorldFile;
import dev.mirrorwarp.cli.serve.ConfigException;
import dev.mirrorwarp.cli.serve.Installation;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.store.Export;
import dev.mirrorwarp.lab.input.InputException;
import dev.mirrorwarp.server.sqlite.ReadOnlyDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description = "Writes a mirror's last final cut to a JSON file.",
        footer = "%nThe mirror may be running. Run this with its user, file and MIRRORWARP_ variables.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ExportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "OUT", description = "The file to write.")
    private Path file;

    @Option(names = "--config", required = true, paramLabel = "FILE", description = "The mirror's settings.")
    private Path config;

    @Option(names = "--force", description = "Replaces OUT if it exists.")
    private boolean force;

    @Override
    public Integer call() {
        if (Files.exists(file) && !(force && Files.isRegularFile(file))) {
            throw new InputException(file.toString(), "it exists already (--force replaces a file)");
        }
        try (ReadOnlyDisk disk = new ReadOnlyDisk(new Installation(config, System.getenv()).dataDirectory())) {
            Export export = new Export(disk);
            Export.Header header = export.header();
            if (header.cut() == 0) {
                throw new Halt("this mirror has no final cut yet");
            }
            long items = WorldFile.write(export, file);
            spec.commandLine()
                    .getOut()
                    .println("Wrote " + items + " rows and timers of " + header.game() + " version " + header.version()
                            + ", at cut " + header.cut() + ", to " + file);
            return ExitCode.OK;
        } catch (ConfigException e) {
            spec.commandLine().getErr().println(e.getMessage());
            return ExitCode.USAGE;
        } catch (IOException | Halt e) {
            String what = e instanceof Halt ? "" : "cannot write " + file + ": ";
            spec.commandLine().getErr().println(spec.qualifiedName() + ": " + what + FailureMessages.causeOf(e));
            return ExitCode.SOFTWARE;
        }
    }
}
