package dev.mirrorwarp.core.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mirrorwarp.core.event.Stamp;
import org.junit.jupiter.api.Test;

class GapTrackerTest {
    private static final long RETRY = 100;
    private static final Promise FRONTIER = new Promise(9_000, 20);

    private final GapTracker gaps = new GapTracker();

    @Test
    void arrivalSplitsItsGapOnce() {
        gaps.open(new Range(3, 7), 0, 0);

        assertThat(gaps.close(stamp(5, 500))).isTrue();
        assertThat(gaps.close(stamp(5, 500))).isFalse();
        assertThat(gaps.close(stamp(8, 800))).isFalse();

        assertThat(gaps.request(0, RETRY)).containsExactly(new Range(3, 4), new Range(6, 7));
    }

    @Test
    void gapWaitsForAnOvertakenPacketAndThenForAnAnswer() {
        gaps.open(new Range(1, 1), 0, 10);

        assertThat(gaps.request(9, RETRY)).isEmpty();
        assertThat(gaps.request(10, RETRY)).containsExactly(new Range(1, 1));
        assertThat(gaps.deadlineMicros()).isEqualTo(110);
        assertThat(gaps.request(109, RETRY)).isEmpty();
        assertThat(gaps.request(110, RETRY)).containsExactly(new Range(1, 1));
    }

    @Test
    void requestNamesEveryGapThatIsPastReordering() {
        gaps.open(new Range(1, 1), 0, 10);
        gaps.open(new Range(3, 4), 0, 20);
        gaps.open(new Range(6, 6), 0, 30);
        gaps.request(10, RETRY);

        assertThat(gaps.request(20, RETRY)).containsExactly(new Range(1, 1), new Range(3, 4));
    }

    @Test
    void streamIsCompleteUpToItsFirstGap() {
        gaps.open(new Range(3, 5), 200, 0);

        gaps.close(stamp(4, 400));
        assertThat(gaps.beforeFirst(FRONTIER)).isEqualTo(new Promise(200, 2));
        gaps.close(stamp(3, 300));
        assertThat(gaps.beforeFirst(FRONTIER)).isEqualTo(new Promise(400, 4));
        gaps.close(stamp(5, 500));
        assertThat(gaps.beforeFirst(FRONTIER)).isEqualTo(FRONTIER);
        assertThat(gaps.deadlineMicros()).isEqualTo(Long.MAX_VALUE);
    }

    private static Stamp stamp(long sequence, long micros) {
        return new Stamp(micros, 0, sequence);
    }
}
