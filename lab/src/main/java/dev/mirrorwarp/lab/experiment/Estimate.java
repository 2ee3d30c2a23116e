package dev.mirrorwarp.lab.experiment;

import dev.mirrorwarp.lab.report.Chart;
import dev.mirrorwarp.lab.report.Numbers;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;

/** A quantity, measured once with each seed. A sample is NaN if that run gave no occasion to measure it. */
record Estimate(List<Double> samples) {
    /** The mean of several quantities, seed by seed. */
    static Estimate average(List<Estimate> all) {
        Estimate sum = all.stream().reduce((a, b) -> a.combine(b, Double::sum)).orElseThrow(Results.Missing::new);
        return sum.times(1.0 / all.size());
    }

    /** NaN if there is no sample. */
    double mean() {
        return measured().average().orElse(Double.NaN);
    }

    /** Half the width of Student's 95% confidence interval for the mean, or NaN with fewer than two samples. */
    double margin() {
        double count = (double) measured().count();
        if (count < 2) {
            return Double.NaN;
        }
        double mean = mean();
        double variance = measured().map(x -> (x - mean) * (x - mean)).sum() / (count - 1);
        return TDistribution.of(count - 1).inverseCumulativeProbability(0.975) * Math.sqrt(variance / count);
    }

    /** Whether the confidence interval of the difference, paired by seed, lies wholly below 0. One sample has none. */
    boolean isBelow(Estimate other) {
        Estimate difference = minus(other);
        return difference.mean() + difference.margin() < 0;
    }

    Estimate minus(Estimate other) {
        return combine(other, (a, b) -> a - b);
    }

    Estimate times(double factor) {
        return new Estimate(samples.stream().map(x -> x * factor).toList());
    }

    Estimate combine(Estimate other, DoubleBinaryOperator operator) {
        return new Estimate(IntStream.range(0, samples.size())
                .mapToObj(i -> operator.applyAsDouble(samples.get(i), other.samples.get(i)))
                .toList());
    }

    Chart.Point at(double x) {
        return new Chart.Point(x, mean(), marginOrZero());
    }

    String brief() {
        return Double.isFinite(mean()) ? Numbers.brief(mean()) : "–";
    }

    /** As in {@code 9.46 ± 0.21}. */
    String withMargin() {
        return brief() + (margin() > 0 ? " ± " + Numbers.round(margin(), 2) : "");
    }

    private double marginOrZero() {
        return margin() > 0 ? margin() : 0;
    }

    private DoubleStream measured() {
        return samples.stream().mapToDouble(x -> x).filter(x -> !Double.isNaN(x));
    }
}
