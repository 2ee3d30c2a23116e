package dev.mirrorwarp.core.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayWindowTest {
    @ParameterizedTest
    @ValueSource(longs = {10_000, (1L << 31) - 10_000, (1L << 32) - 10_000})
    void admitsWhatASetOfAllCountersWouldUnlessItIsTooOld(long start) {
        ReplayWindow window = new ReplayWindow();
        Random random = new Random(1);
        Set<Long> seen = new HashSet<>();
        long highest = 0;

        for (int i = 0; i < 20_000; i++) {
            int leap = random.nextInt(500) == 0 ? random.nextInt(3 * ReplayWindow.SIZE) : 50;
            long counter = Math.max(start, highest) + leap - random.nextInt(ReplayWindow.SIZE + 200);
            highest = Math.max(highest, counter);

            assertThat(window.admit(counter)).isEqualTo(highest - counter < ReplayWindow.SIZE && seen.add(counter));
        }
        assertThat(window.highest()).isEqualTo(highest).isGreaterThan(start + 20_000);
    }
}
