package dev.mirrorwarp.lab.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TimeSeriesTest {
    @Test
    void aLongMatchKeepsFewSlicesAndLosesNothing() {
        TimeSeries.Builder builder = new TimeSeries.Builder();
        LongStream.range(0, 86_400).forEach(second -> builder.ran(second * 1_000_000, second == 777 ? 900 : 10));

        Collection<TimeSeries.Slice> slices = builder.build().slices().values();

        assertThat(slices).hasSizeBetween(160, 320);
        assertThat(slices.stream().reduce(TimeSeries.Slice::plus))
                .hasValue(new TimeSeries.Slice(86_400, 864_890, 900, 0, 0, 0, 0));
    }
}
