package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.link.Streams;
import dev.mirrorwarp.core.room.shedding.Backlog;
import dev.mirrorwarp.core.room.timeline.Timeline;

/**
 * Decides whether the mesh has room for another event. Every queue of events is bounded by these limits, since each holds
 * only what some home has stamped and is not yet final.
 *
 * <p>A long queue rides out a pause. Under lasting overload it only makes every event late, and slower too, since it has left
 * the processor's cache by its turn. So once the long queue has filled, only a short one is allowed until refusals cease.
 */
public final class Admission {
    /** Commands are refused while the last final cut is older than this. */
    public static final long MAX_FINAL_AGE_MICROS = 5_000_000;

    /** Timers and settling pause this far past the last final cut. */
    public static final long HORIZON_MICROS = 2 * MAX_FINAL_AGE_MICROS;

    private static final int LONG_QUEUE = 16_384;
    private static final int SHORT_QUEUE = 4_096;
    private static final long CALM_MICROS = 1_000_000;
    private static final int MAX_UNFINAL_EVENTS = 262_144;
    private static final long MAX_UNFINAL_BYTES = 64L << 20;

    private final Timeline timeline;
    private final Backlog backlog;
    private final Streams streams;
    private long overloadedUntilMicros;

    public Admission(Timeline timeline, Backlog backlog, Streams streams) {
        this.timeline = timeline;
        this.backlog = backlog;
        this.streams = streams;
    }

    public boolean isOpen(long gameMicros) {
        boolean overloaded = gameMicros < overloadedUntilMicros;
        if (Math.max(backlog.size(), streams.mostOutstanding()) >= LONG_QUEUE
                || (overloaded && Math.max(backlog.size(), streams.mostOverdue(gameMicros)) >= SHORT_QUEUE)) {
            overloadedUntilMicros = gameMicros + CALM_MICROS;
            return false;
        }
        return gameMicros - Cuts.micros(timeline.lastFinal().number()) <= MAX_FINAL_AGE_MICROS
                && streams.outbox().size() < MAX_UNFINAL_EVENTS
                && streams.outbox().bytes() < MAX_UNFINAL_BYTES;
    }
}
