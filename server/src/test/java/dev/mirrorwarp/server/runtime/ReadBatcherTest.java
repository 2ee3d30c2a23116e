package dev.mirrorwarp.server.runtime;

import static dev.mirrorwarp.server.runtime.ReadBatcher.MIN_MESSAGES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadBatcherTest {
    private static final long LONG_IDLE_MICROS = 50_000;

    private static final long PERIOD_MICROS = 2_500;

    private final ReadBatcher batcher = new ReadBatcher(50);

    @Test
    void aQuietMirrorNeverNaps() {
        for (long now = 0; now < 100 * PERIOD_MICROS; now += PERIOD_MICROS / 2) {
            batcher.count();
            assertThat(batcher.napMicros(now, LONG_IDLE_MICROS, false)).isZero();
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
    void aRoomThatIsStillAtWorkOnlyPutsTheNapOff() {
        assertThat(napAfterBatch(600, 0)).isZero();
        assertThat(batcher.napMicros(900, LONG_IDLE_MICROS, false)).isEqualTo(PERIOD_MICROS - 900);
    }

    @Test
    void aMirrorWhoseWorkFillsThePeriodDoesNotNap() {
        assertThat(napAfterBatch(PERIOD_MICROS, LONG_IDLE_MICROS)).isZero();
        assertThat(napAfterBatch(3 * PERIOD_MICROS, LONG_IDLE_MICROS)).isZero();
    }

    @ParameterizedTest
    @CsvSource({"4, false, 5000", "60, false, 2083", "1000, false, 125", "4, true, 20000", "60, true, 5555"})
    void thePeriodFollowsTheUpdateRateUpToALimit(int updatesPerSecond, boolean alone, long periodMicros) {
        ReadBatcher other = new ReadBatcher(updatesPerSecond);
        IntStream.range(0, MIN_MESSAGES).forEach(message -> other.count());
        assertThat(other.napMicros(0, LONG_IDLE_MICROS, alone)).isEqualTo(periodMicros);
    }

    private long napAfterBatch(long nowMicros, long idleMicros) {
        for (int i = 0; i < MIN_MESSAGES; i++) {
            batcher.count();
        }
        return batcher.napMicros(nowMicros, idleMicros, false);
    }
}
