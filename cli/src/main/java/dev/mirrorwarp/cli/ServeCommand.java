package dev.mirrorwarp.cli;

import dev.mirrorwarp.cli.serve.ConfigException;
import dev.mirrorwarp.cli.serve.Launch;
import dev.mirrorwarp.server.MirrorServer;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = "Runs one mirror until it is stopped.",
        footer = {
            "%nThe smallest file, which serves the arena on 127.0.0.1:8080:",
            "  [game]",
            "  builtin = \"arena\"",
            "%nA variable such as MIRRORWARP_MESH_SECRET overrides the key mesh.secret.",
            "All keys are in docs/configuration.md."
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ServeCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--config", required = true, paramLabel = "FILE", description = "The mirror's settings, in TOML.")
    private Path config;

    @Override
    public Integer call() throws InterruptedException {
        try (MirrorServer server = Launch.start(config, System.getenv())) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "shutdown"));
            spec.commandLine().getOut().println("Mirror " + server.member().name() + " is at " + server.pageUrl());
            server.stopped().toCompletableFuture().get();
            return ExitCode.OK;
        } catch (ConfigException e) {
            spec.commandLine().getErr().println(e.getMessage());
            return ExitCode.USAGE;
        } catch (ExecutionException logged) {
            return ExitCode.SOFTWARE;
        }
    }
}
