package dev.mirrorwarp.server;

import static dev.mirrorwarp.server.Gathering.MIN_MESSAGES;
import static dev.mirrorwarp.server.Gathering.PERIOD_MICROS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GatheringTest {
    private static final long LONG_IDLE_MICROS = 50_000;

    private final Gathering gathering = new Gathering();

    @Test
    void aQuietMirrorNeverNaps() {
        for (long now = 0; now < 100 * PERIOD_MICROS; now += PERIOD_MICROS / 2) {
            gathering.count();
            assertThat(gathering.napMicros(now, LONG_IDLE_MICROS)).isZero();
        }
    }

    @Test
    void aBusyMirrorNapsForWhatIsLeftOfEachPeriod() {
        assertThat(napAfterBatch(300, LONG_IDLE_MICROS)).isEqualTo(PERIOD_MICROS - 300);
        assertThat(napAfterBatch(PERIOD_MICROS + 500, LONG_IDLE_MICROS)).isEqualTo(PERIOD_MICROS - 500);
    }

    @Test
    void aNapEndsWhenThereIsWork() {
        assertThat(napAfterBatch(300, 200)).isEqualTo(200);
        assertThat(napAfterBatch(600, 0)).isZero();
    }

    @Test
    void aMirrorWhoseWorkFillsThePeriodDoesNotNap() {
        assertThat(napAfterBatch(PERIOD_MICROS, LONG_IDLE_MICROS)).isZero();
        assertThat(napAfterBatch(3 * PERIOD_MICROS, LONG_IDLE_MICROS)).isZero();
    }

    private long napAfterBatch(long nowMicros, long idleMicros) {
        for (int i = 0; i < MIN_MESSAGES; i++) {
            gathering.count();
        }
        return gathering.napMicros(nowMicros, idleMicros);
    }
}
