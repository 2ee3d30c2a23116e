package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How one mirror fared as the match went on. Slices widen as it grows, so a long match takes no more memory.
 *
 * @param slices by the game time at which they start, divided by their width; none where nothing happened
 */
public record TimeSeries(long widthMicros, Map<Long, Slice> slices) {
    static final int MAX_SLICES = 320;

    /** Delays are of the {@code arrivals}: other mirrors' events that first ran in this slice. */
    public record Slice(
            long arrivals,
            long delaySumMicros,
            long delayMaxMicros,
            long rollbacks,
            long reruns,
            long skipped,
            long shed) {
        static final Slice EMPTY = new Slice(0, 0, 0, 0, 0, 0, 0);

        Slice plus(Slice other) {
            return new Slice(
                    arrivals + other.arrivals,
                    delaySumMicros + other.delaySumMicros,
                    Math.max(delayMaxMicros, other.delayMaxMicros),
                    rollbacks + other.rollbacks,
                    reruns + other.reruns,
                    skipped + other.skipped,
                    shed + other.shed);
        }
    }

    /** The same series in wider slices. The new width is a multiple of the present one. */
    NavigableMap<Long, Slice> widenedTo(long widerMicros) {
        NavigableMap<Long, Slice> wider = new TreeMap<>();
        slices.forEach((index, slice) -> wider.merge(index / (widerMicros / widthMicros), slice, Slice::plus));
        return wider;
    }

    static final class Builder {
        private long widthMicros = Cuts.INTERVAL_MICROS;
        private NavigableMap<Long, Slice> slices = new TreeMap<>();
        private Slice counted = Slice.EMPTY;

        void ran(long gameMicros, long delayMicros) {
            add(gameMicros, new Slice(1, delayMicros, delayMicros, 0, 0, 0, 0));
        }

        /** Records how much the counters have grown since the last call. */
        void count(long gameMicros, Counters counters) {
            Slice gain = new Slice(
                    0,
                    0,
                    0,
                    counters.get(Counter.ROLLBACKS) - counted.rollbacks,
                    counters.get(Counter.RERUNS) - counted.reruns,
                    counters.get(Counter.SKIPPED) - counted.skipped,
                    counters.get(Counter.SHED) - counted.shed);
            if (!gain.equals(Slice.EMPTY)) {
                counted = counted.plus(gain);
                add(gameMicros, gain);
            }
        }

        TimeSeries build() {
            return new TimeSeries(widthMicros, new TreeMap<>(slices));
        }

        private void add(long gameMicros, Slice slice) {
            slices.merge(gameMicros / widthMicros, slice, Slice::plus);
            while (slices.lastKey() - slices.firstKey() >= MAX_SLICES) {
                slices = build().widenedTo(2 * widthMicros);
                widthMicros *= 2;
            }
        }
    }
}
