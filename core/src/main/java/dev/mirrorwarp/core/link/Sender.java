package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;

/**
 * Chooses what goes to one peer next: requests, then repairs, then repetitions, then new events.
 *
 * <p>A NACK costs one and a half round trips, which between continents is past the deadline. So while the peer reports
 * loss, each event that nothing will supersede is repeated unasked, a few milliseconds apart.
 */
final class Sender {
    private record Repair(long sequence, boolean payload) {}

    private record Repetition(long sequence, long dueMicros, int left) {}

    private static final long REPETITION_MICROS = 5_000;
    private static final int MAX_REPETITIONS = 4;

    /** Repeat until the chance of losing every copy is below this. */
    private static final double RESIDUAL_LOSS = 0.001;

    private final Outbox outbox;
    private final RoundTrip roundTrip;
    private final Counters counters;

    /** Frames that are chosen, and wait for room in a packet. */
    private final Deque<Bytes> ready = new ArrayDeque<>();

    private final Queue<Repair> repairs = new ArrayDeque<>();
    private final Queue<Repetition> repetitions = new ArrayDeque<>();

    /** When each repair of the last round trip was granted, oldest first. */
    private final Map<Repair, Long> granted = new LinkedHashMap<>();

    private long chosen;
    private long packed;
    private long acknowledged;
    private long seen;

    /** The last event that the peer could have reported by now. */
    private long due;

    private int copies;

    /** The peer needs no event up to {@code base}. */
    Sender(Outbox outbox, long base, RoundTrip roundTrip, Counters counters) {
        chosen = base;
        packed = base;
        acknowledged = base;
        seen = base;
        this.outbox = outbox;
        this.roundTrip = roundTrip;
        this.counters = counters;
    }

    void hear(long received, long seen, int lossPermille) {
        this.seen = Math.max(this.seen, seen);
        acknowledged = Math.max(acknowledged, received);
        // On a short link a NACK is as quick as a repetition, and loss there means congestion.
        copies = roundTrip.micros() < REPETITION_MICROS
                ? 0
                : LossMeter.copiesFor(lossPermille / 1_000.0, RESIDUAL_LOSS, MAX_REPETITIONS);
    }

    void hear(Frame.Nack nack, long micros) {
        // A request made less than a round trip after a repair crossed it on the way.
        Iterator<Long> times = granted.values().iterator();
        while (times.hasNext() && micros - times.next() >= roundTrip.micros()) {
            times.remove();
        }
        for (Range range : nack.ranges()) {
            long last = Math.min(range.last(), packed);
            for (long sequence = Math.max(range.first(), outbox.first()); sequence <= last; sequence++) {
                Repair repair = new Repair(sequence, nack.payloads() || !outbox.isSuperseded(sequence));
                if (repairs.size() < 2 * outbox.size() && granted.putIfAbsent(repair, micros) == null) {
                    repairs.add(repair);
                }
            }
        }
    }

    void sendFirst(Bytes frame) {
        ready.addFirst(frame);
    }

    boolean hasFrames(long micros) {
        return hasReady(micros) || chosen < outbox.last();
    }

    /** Appends frames, up to a length. */
    void fill(ByteWriter out, int length, long micros) {
        while (hasFrames(micros)) {
            if (!ready.isEmpty()) {
                if (out.length() + ready.element().length() > length) {
                    return;
                }
                out.raw(ready.remove());
            } else if (outbox.length(chosen + 1) > Frames.MAX_BYTES) {
                // Too large to be repeated unasked.
                ready.addAll(outbox.frames(++chosen));
            } else if (out.length() + outbox.length(chosen + 1) <= length) {
                sendNew(out, micros);
            } else {
                return;
            }
            if (ready.isEmpty()) {
                packed = chosen;
            }
        }
    }

    /** The promise stops at the first event that is still queued, so that it never overtakes one. */
    Promise promise(long gameMicros) {
        long sent = Math.max(packed, outbox.first() - 1);
        return new Promise(sent < outbox.last() ? outbox.micros(sent + 1) : gameMicros, sent);
    }

    long unacknowledged() {
        return outbox.last() - acknowledged;
    }

    /** How many events the peer is late to report. */
    long overdue(long gameMicros) {
        due = Math.max(due, outbox.first() - 1);
        while (due < outbox.last() && outbox.micros(due + 1) <= gameMicros - roundTrip.leastMicros()) {
            due++;
        }
        return Math.max(0, due - seen);
    }

    /** Whether the events that are yet to be sent once are longer than this. */
    boolean hasMoreThan(int bytes) {
        int total = 0;
        for (long sequence = chosen + 1; sequence <= outbox.last() && total <= bytes; sequence++) {
            total += outbox.length(sequence);
        }
        return total > bytes;
    }

    long deadlineMicros() {
        if (!ready.isEmpty() || !repairs.isEmpty() || chosen < outbox.last()) {
            return 0;
        }
        return repetitions.isEmpty() ? Long.MAX_VALUE : repetitions.element().dueMicros;
    }

    /** Chooses the repairs and repetitions that are due, until there is a frame. */
    private boolean hasReady(long micros) {
        while (ready.isEmpty()) {
            if (!repairs.isEmpty()) {
                repair(repairs.remove());
            } else if (!repetitions.isEmpty() && repetitions.element().dueMicros <= micros) {
                repeat(repetitions.remove(), micros);
            } else {
                return false;
            }
        }
        return true;
    }

    private void sendNew(ByteWriter out, long micros) {
        outbox.copy(++chosen, out);
        if (copies > 0 && !outbox.isOverwrite(chosen)) {
            repetitions.add(new Repetition(chosen, micros + REPETITION_MICROS, copies));
        }
    }

    private void repeat(Repetition repetition, long micros) {
        long sequence = repetition.sequence;
        if (sequence > acknowledged && sequence >= outbox.first()) {
            counters.add(Counter.REPEATS);
            ready.addAll(outbox.frames(sequence));
            if (repetition.left > 1) {
                repetitions.add(new Repetition(sequence, micros + REPETITION_MICROS, repetition.left - 1));
            }
        }
    }

    private void repair(Repair repair) {
        if (repair.sequence < outbox.first()) {
            return;
        }

        Bytes hollow = repair.payload ? null : Frames.encode(new Frame.Hollow(outbox.placeholder(repair.sequence)));
        if (hollow != null && hollow.length() <= Frames.MAX_BYTES) {
            counters.add(Counter.REPAIRS_FORGONE);
            ready.add(hollow);
        } else {
            counters.add(Counter.RETRANSMITS);
            ready.addAll(outbox.frames(repair.sequence));
        }
    }
}
