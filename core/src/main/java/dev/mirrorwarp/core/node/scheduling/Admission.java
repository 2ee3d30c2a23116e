package dev.mirrorwarp.core.node.scheduling;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.link.Streams;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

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

    /** Longer than it takes to evict a mirror, which should hold up no room. */
    private static final long HEAVY_FINAL_AGE_MICROS = 3_000_000;

    private static final int LONG_QUEUE = 16_384;
    static final int SHORT_QUEUE = 2_048;
    static final long CALM_MICROS = 1_000_000;
    private static final int MAX_UNFINAL_EVENTS = 262_144;
    private static final long MAX_UNFINAL_BYTES = 64L << 20;

    private final LongSupplier finalCut;
    private final AwakeRooms rooms;
    private final RoomScheduler scheduler;
    private final Streams streams;
    private final Counters counters;
    private long overloadedUntilMicros;
    private long crowdedUntilMicros;
    private @Nullable String fullLink;
    private long fullLinkMicros;

    public Admission(
            LongSupplier finalCut, AwakeRooms rooms, RoomScheduler scheduler, Streams streams, Counters counters) {
        this.counters = counters;
        this.finalCut = finalCut;
        this.rooms = rooms;
        this.scheduler = scheduler;
        this.streams = streams;
    }

    /** Whether a room, which may be asleep, takes another command now. Each refusal is counted. */
    public boolean admits(String room, long gameMicros) {
        RoomHandle handle = rooms.find(room);
        boolean admits = isOpen(gameMicros)
                && (handle == null
                        ? rooms.hasMemory()
                        : handle.admitsCommand(gameMicros) && !hasItsShare(handle, gameMicros))
                && fitsLinks(handle, gameMicros);
        counters.add(Counter.OVERLOADED, admits ? 0 : 1);
        return admits;
    }

    /** The peer whose link was full at the last refusal for that reason, if that was just now. */
    public Optional<String> fullLink(long gameMicros) {
        return gameMicros - fullLinkMicros < CALM_MICROS ? Optional.ofNullable(fullLink) : Optional.empty();
    }

    /** Whether a room may stamp the commands that it has taken. One that is heavy stops early, so that the others never have to. */
    public boolean mayStamp(RoomHandle handle, long gameMicros) {
        return (finalAgeMicros(gameMicros) <= HEAVY_FINAL_AGE_MICROS || !scheduler.isHeavy(handle))
                && streams.takesBurst(Math.max(handle.commandBytes(), handle.recentBytes(gameMicros)));
    }

    /** Each room's own queue is bounded, but a thousand such queues together would be far too long. */
    private boolean hasItsShare(RoomHandle handle, long gameMicros) {
        boolean has = scheduler.hasShareOf(gameMicros < crowdedUntilMicros ? SHORT_QUEUE : LONG_QUEUE, handle);
        crowdedUntilMicros = has ? gameMicros + CALM_MICROS : crowdedUntilMicros;
        return has;
    }

    private boolean fitsLinks(@Nullable RoomHandle handle, long gameMicros) {
        String full = handle == null
                ? streams.fullLink(0, 0)
                : streams.fullLink(handle.commandBytes(), handle.recentBytes(gameMicros));
        // Of several that are full, the same one stays named.
        if (full != null && (full.equals(fullLink) || fullLink(gameMicros).isEmpty())) {
            fullLink = full;
            fullLinkMicros = gameMicros;
        }
        return full == null;
    }

    private long finalAgeMicros(long gameMicros) {
        return gameMicros - Cuts.micros(finalCut.getAsLong());
    }

    private boolean isOpen(long gameMicros) {
        boolean overloaded = gameMicros < overloadedUntilMicros;
        if (Math.max(scheduler.backlog(), streams.mostOutstanding()) >= LONG_QUEUE
                || (overloaded && Math.max(scheduler.backlog(), streams.mostOverdue(gameMicros)) >= SHORT_QUEUE)) {
            overloadedUntilMicros = gameMicros + CALM_MICROS;
            return false;
        }
        return finalAgeMicros(gameMicros) <= MAX_FINAL_AGE_MICROS
                && streams.outbox().size() < MAX_UNFINAL_EVENTS
                && streams.outbox().bytes() + scheduler.commandBytes() < MAX_UNFINAL_BYTES;
    }
}
