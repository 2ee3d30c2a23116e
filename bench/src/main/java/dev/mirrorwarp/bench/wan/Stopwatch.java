package dev.mirrorwarp.bench.wan;

import dev.mirrorwarp.bench.peers.DriverThreads;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** Times chosen events, from when they were due until each other node applies them. Any thread may use it. */
final class Stopwatch {
    private static final int SIGNIFICANT_DIGITS = 4;

    /** An event on its way to one node. */
    private record Leg(long serial, int node) {}

    private final Map<Leg, Long> dueNanos = new ConcurrentHashMap<>();
    private final Recorder delaysMicros = new Recorder(SIGNIFICANT_DIGITS);

    /** Serials are dealt to the nodes in turn. */
    static int homeOf(long serial) {
        return (int) (serial % DriverThreads.NODES);
    }

    void start(long serial, long nanos) {
        for (int node = 0; node < DriverThreads.NODES; node++) {
            if (node != homeOf(serial)) {
                dueNanos.put(new Leg(serial, node), nanos);
            }
        }
    }

    /** Does nothing if the event is not being timed on this node. */
    void stop(long serial, int node, long nanos) {
        dueNanos.computeIfPresent(new Leg(serial, node), (leg, due) -> {
            delaysMicros.recordValue((nanos - due) / 1_000);
            return null;
        });
    }

    boolean isRunning() {
        return !dueNanos.isEmpty();
    }

    /** The delays since the last call. */
    Histogram takeMicros() {
        return delaysMicros.getIntervalHistogram();
    }
}
