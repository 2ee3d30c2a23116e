package dev.mirrorwarp.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.lab.input.InputException;
import dev.mirrorwarp.lab.replay.ReplayException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** The root command. Subcommands inherit its {@code --help} and {@code --version}, and its way of reporting faults. */
@Command(
        name = "mirrorwarp",
        description = "One real-time game world on servers in several regions.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        subcommands = {
            DemoCommand.class,
            StoryCommand.class,
            NewCommand.class,
            DevCommand.class,
            TypesCommand.class,
            InitCommand.class,
            ServeCommand.class,
            StatusCommand.class,
            LoadCommand.class,
            ExportCommand.class,
            ImportCommand.class,
            RemoveCommand.class,
            RoomCommand.class,
            EffectsCommand.class,
            RecordingCommand.class,
            ReplayCommand.class,
            ExperimentCommand.class,
            ChaosCommand.class
        },
        scope = ScopeType.INHERIT)
public final class Main implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // Picocli sets it.
    private CommandSpec spec;

    private Main() {}

    public static void main(String[] args) {
        System.exit(commandLine(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8))
                .execute(args));
    }

    /** Returns the command, ready to execute. Subcommands find the streams through their spec. */
    static CommandLine commandLine(PrintWriter out, PrintWriter err) {
        return new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false) // A file's name may start with @.
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Main::reportUsage)
                .setExecutionExceptionHandler(Main::reportInput);
    }

    @Override
    public Integer call() {
        spec.commandLine().usage(spec.commandLine().getErr());
        return ExitCode.USAGE;
    }

    private static int reportUsage(ParameterException fault, String[] args) {
        CommandLine command = fault.getCommandLine();
        String name = command.getCommandSpec().qualifiedName();
        List<String> similar =
                fault instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
        String hint = similar.isEmpty() ? "see " + name + " --help" : "did you mean " + similar.get(0) + "?";
        // The message repeats arguments, which may hold anything.
        String cause = String.valueOf(fault.getMessage()).replaceAll("\\R|\\p{Cc}", " ");
        command.getErr().println(name + ": " + cause + " (" + hint + ")");
        return ExitCode.USAGE;
    }

    /** Any other exception is a bug, and keeps its stack trace. */
    private static int reportInput(Exception fault, CommandLine command, ParseResult parsed) throws Exception {
        if (fault instanceof ReplayException) {
            command.getErr().println(command.getCommandSpec().qualifiedName() + ": " + fault.getMessage());
            return ExitCode.SOFTWARE;
        }
        if (!(fault instanceof InputException)) {
            throw fault;
        }
        command.getErr().println(fault.getMessage());
        return ExitCode.USAGE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            return new String[] {"mirrorwarp " + number()};
        }

        static String number() throws IOException {
            try (InputStream in = requireNonNull(Main.class.getResourceAsStream("version.txt"))) {
                return new String(in.readAllBytes(), UTF_8).strip();
            }
        }
    }
}
