package dev.mirrorwarp.core.link.clock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OffsetEstimateTest {
    private static final long SECOND = 1_000_000;

    private final OffsetEstimate estimate = new OffsetEstimate();

    @Test
    void shortestRoundTripWins() {
        estimate.add(100, 9_000, 100_000);
        estimate.add(200, 1_000, 80_000);
        estimate.add(SECOND, -7_000, 95_000);

        assertThat(estimate.offsetMicrosAt(SECOND)).isEqualTo(1_000);
    }

    @Test
    void oldBestGivesWayWhenThePathGetsLonger() {
        estimate.add(0, 1_000, 80_000);
        for (int second = 1; second <= 4; second++) {
            estimate.add(second * SECOND, 3_000, 120_000);
        }

        assertThat(estimate.offsetMicrosAt(4 * SECOND)).isEqualTo(3_000);
    }

    @ParameterizedTest
    @CsvSource({"200, 200", "-200, -200", "3000, 500"})
    void driftIsCarriedForwardAsFarAsACrystalCouldHaveIt(long partsPerMillion, long believed) {
        for (int second = 0; second <= 20; second++) {
            estimate.add(second * SECOND, second * partsPerMillion, 80_000);
        }

        assertThat(estimate.offsetMicrosAt(30 * SECOND))
                .isCloseTo((double) (20 * partsPerMillion + 10 * believed), within(1.0));
    }

    @Test
    void stepStartsTheEstimateAfresh() {
        estimate.add(100, 0, 80_000);
        estimate.add(200, 0, 80_000);

        estimate.add(300, 500_000, 90_000);

        assertThat(estimate.samples()).isEqualTo(1);
        assertThat(estimate.offsetMicrosAt(300)).isEqualTo(500_000);
    }
}
