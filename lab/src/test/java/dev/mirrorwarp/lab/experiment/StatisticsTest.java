package dev.mirrorwarp.lab.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mirrorwarp.lab.experiment.Claim.Finding;
import dev.mirrorwarp.lab.input.Trace;
import dev.mirrorwarp.lab.input.TraceRow;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatisticsTest {
    private static final Traffic TRAFFIC = new Traffic(5_000, new Lognormal(30, 10), 200);

    private static Estimate of(Double... samples) {
        return new Estimate(List.of(samples));
    }

    @Test
    void theMarginIsStudents() {
        // The deviation is 1.5811, and t is 2.7764 at four degrees of freedom.
        assertThat(of(1.0, 2.0, 3.0, 4.0, 5.0).margin()).isCloseTo(1.9632, within(1e-4));
        assertThat(of(1.0).margin()).isNaN();
        assertThat(of(1.0, Double.NaN, 3.0).mean()).isEqualTo(2);
    }

    @Test
    void comparisonsArePairedBySeedAndNeedConfidence() {
        Estimate base = of(10.0, 50.0, 90.0);

        assertThat(of(9.0, 48.9, 89.1).isBelow(base)).isTrue();
        assertThat(of(1.0, 55.0, 80.0).isBelow(base)).isFalse();
        assertThat(base.isBelow(base)).isFalse();
        assertThat(Finding.below(of(1.0), of(100.0), "").status()).isEqualTo(Claim.Status.TOO_FEW_SEEDS);
    }

    @Test
    void aVerdictFollowsTheMeasurement() {
        assertThat(Claim.check("", "", () -> Finding.near(of(12.4), 9.46)).status())
                .isEqualTo(Claim.Status.REPRODUCED);
        assertThat(Claim.check("", "", () -> Finding.near(of(6.4), 9.46)).status())
                .isEqualTo(Claim.Status.NOT_REPRODUCED);
        assertThat(Finding.atMost(0.5, of(0.0), of(0.0), "").holds()).isFalse();
    }

    @Test
    void aLognormalHasTheMeanAndDeviationThatItWasGiven() {
        Random random = new Random(1);
        double[] millis = IntStream.range(0, 100_000)
                .mapToDouble(i -> new Lognormal(75, 30).drawMicros(random) / 1e3)
                .toArray();

        assertThat(Arrays.stream(millis).average().orElseThrow()).isCloseTo(75, within(0.5));
        assertThat(Math.sqrt(Arrays.stream(millis)
                        .map(x -> (x - 75) * (x - 75))
                        .average()
                        .orElseThrow()))
                .isCloseTo(30, within(0.5));
    }

    @Test
    void generatedTracesHaveTheSharesThatWereAskedFor() {
        Trace overwrites = TRAFFIC.overwrites(4, 0.9, 1);
        List<TraceRow> hits = TRAFFIC.movesAndHits(4, 0.7, 1).rows();

        assertThat(overwrites.players()).containsExactly("p0", "p1", "p2", "p3");
        assertThat(overwrites.rows().stream().map(TraceRow::sets).distinct().count())
                .isBetween(1_850L, 2_150L);
        assertThat(hits.stream().filter(row -> row.reads().isEmpty()).count()).isBetween(13_750L, 14_250L);
        assertThat(hits.get(hits.size() - 1).micros()).isBetween(147_000_000L, 153_000_000L);
    }
}
