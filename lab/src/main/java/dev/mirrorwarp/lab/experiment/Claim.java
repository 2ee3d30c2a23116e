package dev.mirrorwarp.lab.experiment;

import dev.mirrorwarp.lab.report.Numbers;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A statement, beside what was measured.
 *
 * @param test what must hold for it to count as reproduced
 * @param fitted whether a setting was chosen so that it would hold, which makes that no finding
 */
public record Claim(String source, String statement, String test, String measured, Status status, boolean fitted) {
    /** How far a percentage may be from the published one. */
    static final double TOLERANCE_POINTS = 3;

    public enum Status {
        REPRODUCED,
        NOT_REPRODUCED,
        /** Its test needs a confidence interval, and one seed gives none. */
        TOO_FEW_SEEDS,
        /** The options left out a setting that it needs. */
        NOT_MEASURED;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    record Finding(String test, String measured, Status status) {
        Finding(String test, String measured, boolean holds) {
            this(test, measured, holds ? Status.REPRODUCED : Status.NOT_REPRODUCED);
        }

        /** For a test by {@link Estimate#isBelow}. {@code sample} is any of the estimates that it compared. */
        static Finding confident(String test, String measured, boolean holds, Estimate sample) {
            return sample.samples().size() < 2
                    ? new Finding(test + ", which one run cannot show", measured, Status.TOO_FEW_SEEDS)
                    : new Finding(test + ", with 95% confidence", measured, holds);
        }

        boolean holds() {
            return status == Status.REPRODUCED;
        }

        static Finding near(Estimate percent, double published) {
            return new Finding(
                    "within " + Numbers.plain(TOLERANCE_POINTS) + " points",
                    percent.withMargin() + "%",
                    Math.abs(percent.mean() - published) <= TOLERANCE_POINTS);
        }

        static Finding negligible(Estimate percent) {
            return new Finding("under 1%", percent.withMargin() + "%", percent.mean() < 1);
        }

        static Finding none(Estimate percent) {
            return new Finding("0 with every seed", percent.brief() + "%", percent.mean() == 0);
        }

        static Finding below(Estimate lower, Estimate higher, String unit) {
            boolean holds = lower.isBelow(higher);
            boolean isNoise = !holds && lower.samples().size() > 1 && lower.mean() < higher.mean();
            return confident(
                    "lower", against(lower, higher, unit) + (isNoise ? ", within the noise" : ""), holds, lower);
        }

        static Finding atMost(double share, Estimate lower, Estimate higher, String unit) {
            return new Finding(
                    "at most " + Numbers.percent(share) + " as many",
                    against(lower, higher, unit),
                    higher.mean() > 0 && lower.mean() <= share * higher.mean());
        }

        static String against(Estimate one, Estimate other, String unit) {
            return one.brief() + unit + " against " + other.brief() + unit;
        }

        static String list(List<Estimate> values) {
            return values.stream().map(Estimate::brief).collect(Collectors.joining(", "));
        }
    }

    static Claim check(String source, String statement, Supplier<Finding> check) {
        try {
            Finding finding = check.get();
            return new Claim(source, statement, finding.test, finding.measured, finding.status, false);
        } catch (Results.Missing e) {
            return new Claim(source, statement, "", "", Status.NOT_MEASURED, false);
        }
    }

    /** The same, about a figure to which the cost of a rule run was fitted. */
    Claim withFittedCost() {
        return status == Status.NOT_MEASURED
                ? this
                : new Claim(source, statement, test + ", but the cost was fitted to this", measured, status, true);
    }

    List<String> cells() {
        return List.of(source, statement, measured, test, status.label());
    }
}
