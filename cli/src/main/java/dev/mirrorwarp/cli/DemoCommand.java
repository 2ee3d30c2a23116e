package dev.mirrorwarp.cli;

import dev.mirrorwarp.arena.Arena;
import dev.mirrorwarp.cli.demo.Demo;
import dev.mirrorwarp.cli.local.DataFolder;
import dev.mirrorwarp.cli.operate.FailureMessages;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.lab.input.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "demo", description = "Play a shooter or car football on three local mirrors, an emulated ocean apart.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class DemoCommand implements Callable<Integer> {
    private static final int ARENA_BOTS = 6;

    /** With the visitor, three a side. */
    private static final int FOOTBALL_BOTS = 5;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "GAME",
            defaultValue = "arena",
            description = "arena or football (default: ${DEFAULT-VALUE}).")
    private String game;

    @Mixin
    private PageOptions page;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Keep the world, with its profiles, in this folder (default: delete it at the end).")
    private @Nullable Path data;

    @Option(names = "--record", paramLabel = "DIR", description = "Record every room, each to a file in this folder.")
    private @Nullable Path recordings;

    @Override
    public Integer call() throws InterruptedException {
        int port = page.port();
        long millis = Math.round(1_000 * page.seconds());
        Function<DataFolder, Demo> start = switch (game) {
            case "arena" -> world -> new Demo(port, ARENA_BOTS, Arena.game(), world);
            case "football" -> world -> Demo.football(port, FOOTBALL_BOTS, world);
            default ->
                throw new ParameterException(
                        spec.commandLine(), "there is no demo named '" + game + "': choose arena or football");
        };
        if (recordings != null) {
            requireFolder(recordings);
        }
        DataFolder folder = data == null ? DataFolder.temporary() : DataFolder.kept(data);
        try (Demo demo = start.apply(recordings == null ? folder : folder.recordingTo(recordings))) {
            spec.commandLine().getOut().println("The demo is at " + demo.url());
            Thread.sleep(millis);
            return ExitCode.OK;
        } catch (UncheckedIOException e) {
            return page.reportUnopened(e);
        } catch (Halt e) {
            spec.commandLine().getErr().println(spec.qualifiedName() + ": " + e.getMessage());
            return ExitCode.SOFTWARE;
        }
    }

    private static void requireFolder(Path folder) {
        try {
            if (!Files.isWritable(Files.isDirectory(folder) ? folder : Files.createDirectories(folder))) {
                throw new InputException(folder.toString(), "cannot record in this folder: permission denied");
            }
        } catch (IOException e) {
            throw new InputException(folder.toString(), "cannot record in this folder: " + FailureMessages.causeOf(e));
        }
    }
}
