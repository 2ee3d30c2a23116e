package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.core.health.Counter;
import java.util.HexFormat;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;

/** A match in figures. Ratios and percentages are of events times mirrors. */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record Summary(
        long events,
        List<String> mirrors,
        String hash,
        double rollbacksPerEvent,
        double rerunsPerEvent,
        double latePercent,
        double skippedPercent,
        double shedPercent,
        Spread delayMs,
        Spread finalMs,
        Spread excessMs,
        Spread shedAbsentMs,
        double bytesPerEvent,
        long nacks,
        long retransmits,
        long repeats,
        long repairsForgone,
        long refusals,
        long droppedDatagrams,
        int peakSize,
        RecoveryStats recovery) {

    /** Percentiles of a duration. All are 0 if it never occurred. */
    public record Spread(double p50, double p99, double max) {
        static Spread of(Stream<Samples> samples) {
            Histogram micros = Samples.merge(samples);
            return new Spread(
                    (double) micros.getValueAtPercentile(50) / 1_000,
                    (double) micros.getValueAtPercentile(99) / 1_000,
                    (double) micros.getMaxValue() / 1_000);
        }
    }

    public static Summary of(long events, MatchResult ending) {
        List<MirrorMetrics> all = ending.figures();
        ToLongFunction<Counter> total =
                counter -> all.stream().mapToLong(each -> each.count(counter)).sum();
        ToDoubleFunction<Counter> ratio =
                counter -> (double) total.applyAsLong(counter) / (double) Math.max(1, events * all.size());
        return new Summary(
                events,
                ending.mirrors(),
                HexFormat.of().toHexDigits(ending.hash()),
                ratio.applyAsDouble(Counter.ROLLBACKS),
                ratio.applyAsDouble(Counter.RERUNS),
                100 * ratio.applyAsDouble(Counter.LATE),
                100 * ratio.applyAsDouble(Counter.SKIPPED),
                100 * ratio.applyAsDouble(Counter.SHED),
                Spread.of(all.stream().map(MirrorMetrics::delay)),
                Spread.of(all.stream().map(MirrorMetrics::finality)),
                Spread.of(all.stream().map(MirrorMetrics::excess)),
                Spread.of(all.stream().map(MirrorMetrics::absence)),
                ratio.applyAsDouble(Counter.BYTES_SENT),
                total.applyAsLong(Counter.NACKS),
                total.applyAsLong(Counter.RETRANSMITS),
                total.applyAsLong(Counter.REPEATS),
                total.applyAsLong(Counter.REPAIRS_FORGONE),
                total.applyAsLong(Counter.OVERLOADED),
                Counter.DROPPED.stream().mapToLong(total).sum(),
                all.stream().mapToInt(MirrorMetrics::peakSize).max().orElseThrow(),
                ending.recovery());
    }
}
