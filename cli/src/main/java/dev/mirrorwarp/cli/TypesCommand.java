package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.dev.BuildException;
import dev.mirrorwarp.cli.dev.TypeScriptDeclarations;
import dev.mirrorwarp.cli.serve.ConfigException;
import dev.mirrorwarp.lab.input.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "types", description = "Build your game, and print its types for TypeScript.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class TypesCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private ProjectFolder folder;

    @Option(names = "--out", paramLabel = "FILE", description = "Write them to this file, such as game.d.ts.")
    private @Nullable Path out;

    @Override
    public Integer call() throws InterruptedException {
        try {
            String declarations =
                    TypeScriptDeclarations.of(folder.open().build().game());
            if (out == null) {
                spec.commandLine().getOut().append(declarations).flush();
            } else {
                Files.writeString(out, declarations);
            }
            return ExitCode.OK;
        } catch (BuildException | ConfigException e) {
            spec.commandLine().getErr().println(e.getMessage());
            return ExitCode.USAGE;
        } catch (IOException e) {
            throw new InputException(String.valueOf(out), "cannot write it: " + e);
        }
    }
}
