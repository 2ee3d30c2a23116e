package dev.mirrorwarp.lab.replay;

import dev.mirrorwarp.core.health.Counter;
import java.util.Map;

/**
 * What one mirror measured. Times are on its own mesh clock.
 *
 * @param delay from stamp to first run, for other mirrors' events
 * @param excess that delay less the link's latency, for events that read state
 * @param finality from stamp to final, for all events
 * @param absence how long each shed event was missing from the tentative view
 * @param peakSize the most events and keys that it held at once
 */
public record MirrorMetrics(
        Map<Counter, Long> counts,
        Samples delay,
        Samples excess,
        Samples finality,
        Samples absence,
        TimeSeries course,
        int peakSize) {

    public long count(Counter counter) {
        return counts.getOrDefault(counter, 0L);
    }
}
