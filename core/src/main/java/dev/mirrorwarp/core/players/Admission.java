package dev.mirrorwarp.core.players;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.link.Streams;
import dev.mirrorwarp.core.shedding.Backlog;
import dev.mirrorwarp.core.timeline.Timeline;

/**
 * Decides whether the mesh has room for another event. Every queue of events is bounded by these limits, since each holds
 * only what some home has stamped and is not yet final.
 */
public final class Admission {
    /** Commands are refused while the last final cut is older than this. */
    public static final long MAX_FINAL_AGE_MICROS = 5_000_000;

    /** Timers and settling pause this far past the last final cut. */
    public static final long HORIZON_MICROS = 2 * MAX_FINAL_AGE_MICROS;

    private static final int MAX_BACKLOG = 16_384;
    private static final int MAX_UNFINAL_EVENTS = 262_144;
    private static final long MAX_UNFINAL_BYTES = 64L << 20;

    private final Timeline timeline;
    private final Backlog backlog;
    private final Streams streams;

    public Admission(Timeline timeline, Backlog backlog, Streams streams) {
        this.timeline = timeline;
        this.backlog = backlog;
        this.streams = streams;
    }

    boolean isOpen(long gameMicros) {
        return gameMicros - Cuts.micros(timeline.lastFinal().number()) <= MAX_FINAL_AGE_MICROS
                && Math.max(backlog.size(), streams.worstPeerBacklog()) < MAX_BACKLOG
                && streams.outbox().size() < MAX_UNFINAL_EVENTS
                && streams.outbox().bytes() < MAX_UNFINAL_BYTES;
    }
}
