package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which of this mirror's events go to one peer next: repairs, then new events, then repetitions. Repairs go first since a cut
 * waits for them, and on a full link there are always new events.
 *
 * <p>A NACK costs one and a half round trips, which between continents is past the deadline. So while the peer reports loss and the link
 * has room, each event that nothing will supersede is repeated unasked, a few milliseconds apart.
 */
final class Sender {
    private record Repetition(long sequence, long dueMicros, int left) {}

    private static final long REPETITION_MICROS = 5_000;
    private static final int MAX_REPETITIONS = 4;

    /** Repeat until the chance of losing every copy is below this. */
    private static final double RESIDUAL_LOSS = 0.001;

    private final Outbox outbox;
    private final RoundTrip roundTrip;
    private final Counters counters;
    private final RepairQueue repairs;

    /** The frames of one event that is chosen, which wait for room in a packet. */
    private final Queue<Bytes> ready = new ArrayDeque<>();

    private final Queue<Repetition> repetitions = new ArrayDeque<>();

    private long chosen;
    private long packed;
    private long acknowledged;
    private long seen;

    /** The last event that the peer could have reported by now. */
    private long due;

    private int copies;
    private boolean hasSpare;

    /** An event stamped before this goes as a placeholder if it is superseded. */
    private long staleMicros;

    /** The peer needs no event up to {@code base}. */
    Sender(Outbox outbox, long base, RoundTrip roundTrip, Counters counters) {
        chosen = base;
        packed = base;
        acknowledged = base;
        seen = base;
        this.outbox = outbox;
        this.roundTrip = roundTrip;
        this.counters = counters;
        repairs = new RepairQueue(outbox, counters);
    }

    void hear(long received, long seen, int lossPermille) {
        this.seen = Math.max(this.seen, seen);
        acknowledged = Math.max(acknowledged, received);
        // On a short link a NACK is as quick as a repetition.
        copies = roundTrip.micros() < REPETITION_MICROS
                ? 0
                : LossMeter.copiesFor(lossPermille / 1_000.0, RESIDUAL_LOSS, MAX_REPETITIONS);
    }

    void hear(Frame.Nack nack, long micros) {
        repairs.add(nack, packed, micros - roundTrip.micros());
    }

    void hear(Frame.PartsHeld held) {
        repairs.hear(held);
    }

    /** Call before each run of packets. */
    void prepare(boolean hasSpare, long staleMicros) {
        this.hasSpare = hasSpare;
        this.staleMicros = staleMicros;
        if (!hasSpare) {
            repetitions.clear();
        }
    }

    boolean hasFrames(long micros) {
        return hasWaiting() || hasRepetition(micros);
    }

    /** Appends frames, up to a length. */
    void fill(ByteWriter out, int length, long micros) {
        while (hasFrames(micros)) {
            if (!ready.isEmpty()) {
                if (out.length() + ready.element().length() > length) {
                    return;
                }
                out.raw(ready.remove());
            } else if (!repairs.isEmpty()) {
                ready.addAll(repairs.take());
            } else if (chosen == outbox.last()) {
                repeat(repetitions.remove(), micros);
            } else if (outbox.micros(chosen + 1) < staleMicros && outbox.isSuperseded(chosen + 1)) {
                ready.addAll(outbox.shortestFrames(++chosen));
            } else if (outbox.length(chosen + 1) > Frames.MAX_BYTES) {
                // Too large to be repeated unasked.
                ready.addAll(outbox.frames(++chosen));
            } else if (out.length() + outbox.length(chosen + 1) <= length) {
                outbox.copy(++chosen, out);
                planRepetitions(chosen, micros);
            } else {
                return;
            }
            if (ready.isEmpty()) {
                packed = chosen;
                repairs.sent(micros);
            }
        }
    }

    /** In place of {@link #fill}, chooses the new events that fit a length, if they are next and go as they are. Otherwise it returns null. */
    @Nullable
    Range takeRun(int length, long micros) {
        long first = chosen + 1;
        if (!ready.isEmpty() || !repairs.isEmpty() || first > outbox.last() || outbox.micros(first) < staleMicros) {
            return null;
        }
        chosen = outbox.lastFitting(first, length);
        packed = chosen;
        for (long sequence = first; repeats() && sequence <= chosen; sequence++) {
            planRepetitions(sequence, micros);
        }
        return chosen < first ? null : new Range(first, chosen);
    }

    /** The promise stops at the first event that is still queued, so that it never overtakes one. */
    Promise promise(long gameMicros) {
        long sent = Math.max(packed, outbox.first() - 1);
        return new Promise(sent < outbox.last() ? outbox.micros(sent + 1) : gameMicros, sent);
    }

    long unacknowledged() {
        return outbox.last() - acknowledged;
    }

    /** About how much waits for room on the link. */
    long backlogBytes() {
        return outbox.bytesFrom(chosen + 1) + repairs.bytes() + (long) ready.size() * Frames.MAX_BYTES;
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
        return outbox.bytesFrom(chosen + 1) > bytes;
    }

    long deadlineMicros() {
        if (hasWaiting()) {
            return 0;
        }
        return repetitions.isEmpty() ? Long.MAX_VALUE : repetitions.element().dueMicros;
    }

    private boolean hasWaiting() {
        return chosen < outbox.last() || !ready.isEmpty() || !repairs.isEmpty();
    }

    private boolean hasRepetition(long micros) {
        while (!repetitions.isEmpty() && repetitions.element().sequence <= Math.max(acknowledged, outbox.first() - 1)) {
            repetitions.remove();
        }
        return !repetitions.isEmpty() && repetitions.element().dueMicros <= micros;
    }

    private boolean repeats() {
        return copies > 0 && hasSpare;
    }

    private void planRepetitions(long sequence, long micros) {
        if (repeats() && !outbox.isOverwrite(sequence)) {
            repetitions.add(new Repetition(sequence, micros + REPETITION_MICROS, copies));
        }
    }

    private void repeat(Repetition repetition, long micros) {
        counters.add(Counter.REPEATS);
        ready.addAll(outbox.frames(repetition.sequence));
        if (repetition.left > 1) {
            repetitions.add(new Repetition(repetition.sequence, micros + REPETITION_MICROS, repetition.left - 1));
        }
    }
}
