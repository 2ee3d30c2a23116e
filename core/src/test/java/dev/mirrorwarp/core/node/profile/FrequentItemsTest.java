package dev.mirrorwarp.core.node.profile;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FrequentItemsTest {
    private final FrequentItems<Integer> items = new FrequentItems<>(100);

    @Test
    void aFrequentItemStandsOutAmongMoreThanItCanCount() {
        for (int rare = 1; rare <= 100_000; rare++) {
            items.add(rare);
            if (rare % 10 == 0) {
                items.add(0);
            }
        }

        assertThat(items.top(Integer.MAX_VALUE)).hasSizeLessThanOrEqualTo(100);
        assertThat(items.top(1).get(0).item()).isZero();
        assertThat(items.top(1).get(0).reruns()).isBetween(10_000L - 110_000 / 100, 10_000L);
    }

    @Test
    void itRemembersOnePeriodBack() {
        items.add(1);
        items.add(2);
        items.startPeriod();
        items.add(2);
        assertThat(items.top(9)).containsExactly(new Profiler.Count<>(2, 2), new Profiler.Count<>(1, 1));

        items.startPeriod();
        assertThat(items.top(9)).containsExactly(new Profiler.Count<>(2, 1));
    }
}
