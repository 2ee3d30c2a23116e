package dev.mirrorwarp.core.link;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/**
 * One peer's stream as it arrives here. Events are delivered at once, in any order: a gap holds up only the cut.
 *
 * <p>Each number is missing, hollow (known by its placeholder alone) or whole. Missing ones are asked for; hollow ones
 * only if the timeline reads them.
 */
final class Receiver {
    private final int origin;
    private final int commandTypes;
    private final BooleanSupplier usesPlaceholders;
    private final RoundTrip roundTrip;
    private final Inbox inbox;
    private final GapTracker missing = new GapTracker();
    private final GapTracker fetching = new GapTracker();
    private final NavigableMap<Long, Stamp> hollow = new TreeMap<>();
    private final Reassembly parts = new Reassembly();
    private final RoomNameReader rooms = new RoomNameReader();

    /** The highest number known to exist. */
    private long seen;

    /** No higher number is stamped before this. */
    private long seenMicros;

    Receiver(
            int origin,
            long startMicros,
            int commandTypes,
            BooleanSupplier usesPlaceholders,
            RoundTrip roundTrip,
            Inbox inbox) {
        seenMicros = startMicros;
        this.origin = origin;
        this.commandTypes = commandTypes;
        this.usesPlaceholders = usesPlaceholders;
        this.roundTrip = roundTrip;
        this.inbox = inbox;
    }

    /** The stream starts after this number. Every label says so, since any of them may be the first to come. */
    void begin(long base) {
        seen = Math.max(seen, base);
    }

    void hear(EncodedEvent event, long micros) {
        if (event.type() >= commandTypes) {
            throw new MalformedException("the game has no such command");
        }
        Stamp stamp = event.stamp();
        if (arrive(stamp, micros) || hollow.remove(stamp.sequence()) != null) {
            fetching.close(stamp);
            inbox.event(event);
            if (missing.contains(event.superseded())) {
                EventFrame successor = EventFrame.read(event.frame(), origin, event.room());
                hear(new Frame.Hollow(requireNonNull(successor.predecessor())), micros);
            }
        }
    }

    void hear(Frame.Hollow frame, long micros) {
        if (usesPlaceholders.getAsBoolean() && arriveHollow(frame.placeholder(), micros)) {
            inbox.placeholder(frame.placeholder());
        }
    }

    void hear(Frame.Part part, long micros) {
        long sequence = part.sequence();
        if (sequence > seen || missing.contains(sequence) || hollow.containsKey(sequence)) {
            Bytes frame = parts.add(part);
            if (frame != null && Frames.read(frame.reader(), origin, rooms) instanceof EncodedEvent event) {
                hear(event, micros);
            }
        }
    }

    /** A promise also shows the loss of a stream's tail, which no later event would. */
    void hear(Promise promise, long micros) {
        if (promise.sequence() >= seen) {
            missThrough(promise.sequence(), micros);
            seen = promise.sequence();
            seenMicros = Math.max(seenMicros, promise.micros());
        }
    }

    void fetch(Stamp stamp, long micros) {
        fetching.open(new Range(stamp.sequence(), stamp.sequence()), stamp.micros(), micros);
    }

    List<Frame.Nack> requests(long micros) {
        if (micros < deadlineMicros()) {
            return List.of();
        }
        List<Frame.Nack> nacks = new ArrayList<>();
        addNacks(missing.request(micros, roundTrip.retryMicros()), !usesPlaceholders.getAsBoolean(), nacks);
        addNacks(fetching.request(micros, roundTrip.retryMicros()), true, nacks);
        return nacks;
    }

    List<Frame.PartsHeld> partsHeld() {
        return parts.heldThrough(seen);
    }

    /** The highest number known to exist. */
    long seen() {
        return seen;
    }

    /** How far the stream is here without a gap, counting placeholders. */
    Promise complete() {
        return missing.beforeFirst(new Promise(seenMicros, seen));
    }

    /** Nothing stamped before this is missing, or being fetched. */
    long awaitedMicros() {
        return Math.min(
                complete().micros(),
                fetching.beforeFirst(new Promise(seenMicros, seen)).micros());
    }

    void dropThrough(long cut) {
        while (!hollow.isEmpty() && hollow.firstEntry().getValue().cut() <= cut) {
            parts.dropThrough(hollow.pollFirstEntry().getKey());
        }
    }

    long deadlineMicros() {
        return Math.min(missing.deadlineMicros(), fetching.deadlineMicros());
    }

    private boolean arriveHollow(Placeholder placeholder, long micros) {
        Stamp stamp = placeholder.stamp();
        boolean isNew = arrive(stamp, micros);
        if (isNew) {
            hollow.put(stamp.sequence(), stamp);
        }
        return isNew;
    }

    /** Returns whether this is the first that is heard of the event. */
    private boolean arrive(Stamp stamp, long micros) {
        if (stamp.sequence() <= seen) {
            return missing.close(stamp);
        }
        missThrough(stamp.sequence() - 1, micros);
        seen = stamp.sequence();
        seenMicros = stamp.micros();
        return true;
    }

    private void missThrough(long sequence, long micros) {
        if (sequence > seen) {
            Range range = new Range(seen + 1, sequence);
            missing.open(range, seenMicros, micros + roundTrip.reorderingMicros());
        }
    }

    private static void addNacks(List<Range> ranges, boolean payloads, List<Frame.Nack> nacks) {
        for (int from = 0; from < ranges.size(); from += Frames.MAX_RANGES) {
            nacks.add(new Frame.Nack(
                    ranges.subList(from, Math.min(ranges.size(), from + Frames.MAX_RANGES)), payloads));
        }
    }
}
