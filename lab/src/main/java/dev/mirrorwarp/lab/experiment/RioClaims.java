package dev.mirrorwarp.lab.experiment;

import static dev.mirrorwarp.lab.experiment.RioExperiment.LATE;
import static dev.mirrorwarp.lab.experiment.RioExperiment.MEAN;
import static dev.mirrorwarp.lab.experiment.RioExperiment.SD;
import static dev.mirrorwarp.lab.experiment.RioExperiment.SHED;
import static dev.mirrorwarp.lab.experiment.RioExperiment.SKIPPED;

import dev.mirrorwarp.lab.experiment.Claim.Finding;
import dev.mirrorwarp.lab.report.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What is claimed of {@link RioExperiment}, all with the paper's seven senders. */
record RioClaims(Results results, Dataset near, Dataset distant) {
    private static final int SENDERS = 7;
    private static final List<Double> OBSOLESCENCES = List.of(0.5, 0.9);
    private static final String TABLE = "rio, Table II";
    private static final String RIO = "ila-rio";
    private static final String ON_OFF = "on-off";
    private static final String OFF = "off";
    private static final String FRESH = "fresh";

    List<Claim> published() {
        List<Claim> claims = new ArrayList<>();
        Stream.of(
                        Claim.check(
                                TABLE,
                                at(0.5) + "ILA-RIO drops 9.46% as obsolete",
                                () -> Finding.near(get(RIO, 0.5, SKIPPED), 9.46)),
                        Claim.check(
                                TABLE,
                                at(0.9) + "ILA-RIO drops 13.64% as obsolete",
                                () -> Finding.near(get(RIO, 0.9, SKIPPED), 13.64)),
                        Claim.check(
                                TABLE,
                                at(0.5) + "ILA-RIO drops 0.16% though valid",
                                () -> Finding.negligible(get(RIO, 0.5, SHED))),
                        Claim.check(
                                TABLE,
                                at(0.9) + "ILA-RIO drops 0% though valid",
                                () -> Finding.negligible(get(RIO, 0.9, SHED))))
                .map(claim -> near.costMicros() == RioExperiment.FITTED_COST_MICROS ? claim.withFittedCost() : claim)
                .forEach(claims::add);
        claims.addAll(List.of(
                Claim.check(
                        TABLE,
                        "Fewer obsolete events are dropped at 50% than at 90%",
                        () -> Finding.below(get(RIO, 0.5, SKIPPED), get(RIO, 0.9, SKIPPED), "%")),
                Claim.check(
                        TABLE,
                        "Fewer valid events are dropped at 90% than at 50%",
                        () -> Finding.below(get(RIO, 0.9, SHED), get(RIO, 0.5, SHED), "%"))));
        for (double obsolescence : OBSOLESCENCES) {
            claims.add(fewerLate(obsolescence, ON_OFF, OFF));
            claims.add(fewerLate(obsolescence, RIO, OFF));
            claims.add(fewerLate(obsolescence, RIO, ON_OFF));
        }
        claims.add(Claim.check("rio, Fig. 3(b)", at(0.5) + "ILA-RIO drops about as many as ON-OFF", () -> {
            Finding close = Finding.near(dropped(RIO, 0.5), dropped(ON_OFF, 0.5).mean());
            return new Finding(
                    close.test(), Finding.against(dropped(RIO, 0.5), dropped(ON_OFF, 0.5), "%"), close.holds());
        }));
        claims.add(Claim.check(
                "rio, Fig. 4(b)",
                at(0.9) + "ILA-RIO drops far fewer than ON-OFF",
                () -> Finding.atMost(0.75, dropped(RIO, 0.9), dropped(ON_OFF, 0.9), "%")));
        claims.add(redGain("mean delay", MEAN, OFF, 27));
        claims.add(redGain("mean delay", MEAN, ON_OFF, 4));
        claims.add(redGain("deviation of delay", SD, OFF, 66));
        claims.add(redGain("deviation of delay", SD, ON_OFF, 41));
        return claims;
    }

    List<Claim> ours(String distance) {
        List<Claim> claims = new ArrayList<>();
        for (double obsolescence : OBSOLESCENCES) {
            claims.add(Claim.check(
                    "rio",
                    at(obsolescence) + "fresh has half of ila-rio's late events or fewer",
                    () -> Finding.atMost(0.5, get(FRESH, obsolescence, LATE), get(RIO, obsolescence, LATE), "%")));
            claims.add(Claim.check(
                    "rio",
                    at(obsolescence) + "fresh has a lower mean delay than ila-rio",
                    () -> Finding.below(get(FRESH, obsolescence, MEAN), get(RIO, obsolescence, MEAN), " ms")));
        }
        claims.add(Claim.check("rio", "fresh sheds no valid event", () -> Finding.none(overBoth(near, FRESH, SHED))));
        claims.add(Claim.check(
                "rio",
                "Nor does it with " + distance + " added to every link",
                () -> Finding.none(overBoth(distant, FRESH, SHED))));
        return claims;
    }

    private Claim fewerLate(double obsolescence, String better, String worse) {
        return Claim.check(
                obsolescence == 0.5 ? "rio, Fig. 3(a)" : "rio, Fig. 4(a)",
                at(obsolescence) + better.toUpperCase(Locale.ROOT) + " has fewer late events than "
                        + worse.toUpperCase(Locale.ROOT),
                () -> Finding.below(get(better, obsolescence, LATE), get(worse, obsolescence, LATE), "%"));
    }

    /** The paper quotes these gains from earlier work without giving the obsolescence, so both values count alike. */
    private Claim redGain(String what, String measure, String other, int percent) {
        return Claim.check(
                "rio, §5",
                "ILA-RED's " + what + " is " + percent + "% below " + other.toUpperCase(Locale.ROOT) + "'s",
                () -> Finding.near(
                        overBoth(near, "ila-red", measure)
                                .combine(overBoth(near, other, measure), (red, base) -> 100 * (1 - red / base)),
                        percent));
    }

    private Estimate overBoth(Dataset dataset, String policy, String measure) {
        return Estimate.average(OBSOLESCENCES.stream()
                .map(each -> results.get(dataset.row(policy, each, SENDERS), measure))
                .toList());
    }

    private Estimate dropped(String policy, double obsolescence) {
        return get(policy, obsolescence, SKIPPED).combine(get(policy, obsolescence, SHED), Double::sum);
    }

    private Estimate get(String policy, double obsolescence, String measure) {
        return results.get(near.row(policy, obsolescence, SENDERS), measure);
    }

    private static String at(double obsolescence) {
        return "At " + Numbers.percent(obsolescence) + " obsolescence, ";
    }
}
