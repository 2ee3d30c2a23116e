package dev.mirrorwarp.bench.crowd;

import dev.mirrorwarp.bench.players.FinalCommands;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Stamp;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** Listens to one mirror. Any thread may ask what it has heard. */
final class MirrorProbe extends FinalCommands {
    /** The moves that this mirror took from its own players. */
    final AtomicLong accepted = new AtomicLong();

    private final Recorder delaysMicros = new Recorder(3);

    @Override
    public void stamped(Event event) {
        accepted.addAndGet(event.header().number() == Header.UNNUMBERED ? 0 : 1);
    }

    @Override
    public void ran(Stamp stamp, long delayMicros, boolean readState) {
        // The mirrors' clocks differ a little.
        delaysMicros.recordValue(Math.max(0, delayMicros));
    }

    /** Returns the delays recorded since the last call. */
    Histogram takeDelaysMicros() {
        return delaysMicros.getIntervalHistogram();
    }
}
