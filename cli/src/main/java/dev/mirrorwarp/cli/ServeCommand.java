package dev.mirrorwarp.cli;

import ch.qos.logback.classic.Level;
import dev.mirrorwarp.cli.serve.ConfigException;
import dev.mirrorwarp.cli.serve.Launch;
import dev.mirrorwarp.cli.serve.Requests;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.server.MirrorServer;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.slf4j.LoggerFactory;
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
    /** Longer than leaving the mesh takes, and shorter than service managers wait. */
    private static final long STOP_MILLIS = 15_000;

    @Spec
    private CommandSpec spec;

    @Option(names = "--config", required = true, paramLabel = "FILE", description = "The mirror's settings, in TOML.")
    private Path config;

    @Override
    @SuppressWarnings("try") // The requests are answered for as long as they are open.
    public Integer call() throws InterruptedException {
        // Only this command logs a mirror's progress. The demo and the replays run many mirrors, whose logs would drown
        // their output.
        if (LoggerFactory.getLogger(MirrorServer.class) instanceof ch.qos.logback.classic.Logger log
                && log.getLevel() == null) {
            log.setLevel(Level.INFO);
        }
        try (MirrorServer server = Launch.start(config, System.getenv());
                Requests requests = new Requests(server)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> closeInTime(server), "shutdown"));
            spec.commandLine().getOut().println("Mirror " + server.member().name() + " is at " + server.pageUrl());
            server.stopped().toCompletableFuture().get();
            return ExitCode.OK;
        } catch (ConfigException e) {
            spec.commandLine().getErr().println(e.getMessage());
            return ExitCode.USAGE;
        } catch (Halt e) {
            spec.commandLine().getErr().println(spec.qualifiedName() + ": " + e.getMessage());
            return ExitCode.SOFTWARE;
        } catch (ExecutionException logged) {
            return ExitCode.SOFTWARE;
        }
    }

    /** The process ends once this returns, even if a handler or a disk never does. That loses no more than a crash. */
    private static void closeInTime(MirrorServer server) {
        Thread closer = new Thread(server::close, "close");
        closer.start();
        try {
            closer.join(STOP_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
