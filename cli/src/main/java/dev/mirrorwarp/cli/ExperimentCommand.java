package dev.mirrorwarp.cli;

import dev.mirrorwarp.lab.experiment.Claim;
import dev.mirrorwarp.lab.experiment.ExperimentRunner;
import dev.mirrorwarp.lab.report.Page;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "experiment",
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Reruns the papers' experiments on the production core, and writes CSV files and a report.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class ExperimentCommand implements Runnable {
    private static final int SEEDS = 3;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "NAME", description = "rio, testbed, drama or all.")
    private String name;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where to write the results.")
    private Path out;

    @Option(names = "--seeds", paramLabel = "N", description = "Runs of each setting. Default: 3; with --real, 1.")
    private @Nullable Integer seeds;

    @Option(names = "--seed", paramLabel = "N", description = "The first seed. Default: 1.")
    private long firstSeed = 1;

    @Option(names = "--real", description = "Runs testbed in real time, with a process for each mirror.")
    private boolean real;

    @ArgGroup(validate = false, heading = "%nThe experiments. Lists are separated by commas:%n")
    private ExperimentOptions options = new ExperimentOptions();

    @ArgGroup(validate = false, heading = Thresholds.HEADING)
    private Thresholds thresholds = new Thresholds();

    @Override
    public void run() {
        Bounds bounds = new Bounds(spec);
        ExperimentRunner runner = new ExperimentRunner(
                options.experiments(name, real, thresholds, bounds),
                firstSeed,
                bounds.count("--seeds", Objects.requireNonNullElse(seeds, real ? 1 : SEEDS), 1_000),
                real);
        ExperimentRunner.Claims claims;
        try (Progress progress = new Progress("Matches played", runner.runs())) {
            claims = runner.run(out, progress);
        }
        PrintWriter to = spec.commandLine().getOut();
        print("The papers' claims", claims.published(), to);
        print("Mirrorwarp's claims", claims.ours(), to);
        to.printf("The report is %s%n", out.resolve(Page.FILE));
    }

    private static void print(String title, List<Claim> claims, PrintWriter to) {
        List<Claim> measured = claims.stream()
                .filter(claim -> claim.status() != Claim.Status.NOT_MEASURED)
                .toList();
        if (!measured.isEmpty()) {
            to.println(title);
            measured.forEach(claim -> to.printf(
                    "  %-15s %s: %s: %s%s%n",
                    claim.status().label(),
                    claim.source(),
                    claim.statement(),
                    claim.measured(),
                    claim.fitted() ? " (the cost was fitted to this)" : ""));
            to.println();
        }
    }
}
