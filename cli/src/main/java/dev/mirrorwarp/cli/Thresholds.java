package dev.mirrorwarp.cli;

import dev.mirrorwarp.core.room.shedding.Ramp;
import dev.mirrorwarp.core.room.shedding.Shedding;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that tune ILA-RED and ILA-RIO. The defaults are the paper's. */
final class Thresholds {
    static final String HEADING = "%nThresholds of ila-red and ila-rio, on the average delay:%n";

    private static final Shedding.IlaRio PAPER = Shedding.IlaRio.PUBLISHED;
    private static final List<String> OF_BOTH =
            List.of("--weight", "--min-obsolete", "--max-obsolete", "--pmax-obsolete");
    private static final List<String> OF_RIO = List.of("--min-valid", "--max-valid", "--pmax-valid");

    @Option(names = "--weight", paramLabel = "W", description = "Of a new sample in the average. Default: 0.125.")
    private double weight = PAPER.weight();

    @Option(
            names = "--min-obsolete",
            paramLabel = "MS",
            description = "Skips some obsolete events from here. Default: 50.")
    private double minObsoleteMillis = PAPER.obsolete().minMillis();

    @Option(names = "--max-obsolete", paramLabel = "MS", description = "Skips them all from here. Default: 100.")
    private double maxObsoleteMillis = PAPER.obsolete().maxMillis();

    @Option(names = "--pmax-obsolete", paramLabel = "P", description = "The probability just below that. Default: 0.2.")
    private double pmaxObsolete = PAPER.obsolete().maxProbability();

    @Option(names = "--min-valid", paramLabel = "MS", description = "Sheds some valid events from here. Default: 150.")
    private double minValidMillis = PAPER.valid().minMillis();

    @Option(names = "--max-valid", paramLabel = "MS", description = "Sheds them all from here. Default: 225.")
    private double maxValidMillis = PAPER.valid().maxMillis();

    @Option(names = "--pmax-valid", paramLabel = "P", description = "The probability just below that. Default: 0.3.")
    private double pmaxValid = PAPER.valid().maxProbability();

    /** Gives the policies these thresholds, and refuses any that none of them would use. */
    List<Shedding> tune(List<Shedding> policies, Bounds bounds) {
        if (!policies.contains(PAPER)) {
            refuseAny(OF_RIO, "needs --shedding ila-rio", bounds);
            if (!policies.contains(Shedding.IlaRed.PUBLISHED)) {
                refuseAny(OF_BOTH, "needs --shedding ila-red or ila-rio", bounds);
            }
        }
        Ramp obsolete = ramp("obsolete", minObsoleteMillis, maxObsoleteMillis, pmaxObsolete, bounds);
        Ramp valid = ramp("valid", minValidMillis, maxValidMillis, pmaxValid, bounds);
        try {
            return policies.stream()
                    .map(policy -> policy.tuned(weight, obsolete, valid))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw bounds.refuse(String.valueOf(e.getMessage()));
        }
    }

    void refuseAll(String reason, Bounds bounds) {
        refuseAny(OF_BOTH, reason, bounds);
        refuseAny(OF_RIO, reason, bounds);
    }

    private static void refuseAny(List<String> options, String reason, Bounds bounds) {
        for (String option : options) {
            if (bounds.has(option)) {
                throw bounds.refuse(option + " " + reason);
            }
        }
    }

    private static Ramp ramp(String kind, double minMillis, double maxMillis, double pmax, Bounds bounds) {
        try {
            return new Ramp(minMillis, maxMillis, pmax);
        } catch (IllegalArgumentException e) {
            throw bounds.refuse("for " + kind + " events, " + e.getMessage());
        }
    }
}
