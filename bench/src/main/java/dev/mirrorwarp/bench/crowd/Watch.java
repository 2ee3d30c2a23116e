package dev.mirrorwarp.bench.crowd;

import dev.mirrorwarp.bench.players.FinalCommands;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.timeline.Cut;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** Listens to one mirror. Any thread may ask what it has heard. */
final class Watch extends FinalCommands {
    private final Recorder delaysMicros = new Recorder(3);
    private final Map<Long, Long> hashes = new ConcurrentHashMap<>();

    @Override
    public void ran(Stamp stamp, long delayMicros, boolean readState) {
        // The mirrors' clocks differ a little.
        delaysMicros.recordValue(Math.max(0, delayMicros));
    }

    @Override
    public void finalized(Cut cut, long gameMicros) {
        hashes.put(cut.number(), cut.hash());
        super.finalized(cut, gameMicros);
    }

    /** Since the last call. */
    Histogram takeDelaysMicros() {
        return delaysMicros.getIntervalHistogram();
    }

    /** Whether the two have final cuts in common, and the same hash for each. */
    boolean agreesWith(Watch other) {
        List<Long> shared =
                hashes.keySet().stream().filter(other.hashes::containsKey).toList();
        return !shared.isEmpty()
                && shared.stream().allMatch(cut -> Objects.equals(hashes.get(cut), other.hashes.get(cut)));
    }
}
