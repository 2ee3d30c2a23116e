package dev.mirrorwarp.core.room.timeline;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The entries to look at again, oldest first: so each is seen once, after all that could still change its reads.
 *
 * <p>A late overwrite is seldom the last. If a move is 80 ms late, the moves that followed it are on their way and as late,
 * and a shot that read the position would run again for each. So its readers are put off until those up to their own stamps
 * are due, and run once.
 */
final class RerunQueue {
    private record PutOff(Entry entry, Entry culprit, long untilMicros) {}

    final StepBudget steps;

    private final LongSupplier gameTime;
    private final LongSupplier patienceMicros;
    private final Queue<Entry> entries = new PriorityQueue<>();
    private final Queue<PutOff> putOff = new PriorityQueue<>(Comparator.comparingLong(PutOff::untilMicros));
    private final Queue<PutOff> putOffByStamp = new PriorityQueue<>(Comparator.comparing(PutOff::entry));

    /** Whether steps are running again. Those that they affect then follow at once. */
    private boolean inPass;

    /** No reader is put off for longer than {@code patienceMicros} after its stamp. */
    RerunQueue(LongSupplier gameTime, LongSupplier patienceMicros, StepBudget steps) {
        this.steps = steps;
        this.gameTime = gameTime;
        this.patienceMicros = patienceMicros;
    }

    void add(Entry entry, @Nullable Entry culprit) {
        if (entry.queued == Entry.Queued.DUE) {
            return;
        }
        entry.culprit = culprit;
        if (!inPass && entry.need != Entry.Need.RERUN && entry.isStep()) {
            steps.hold(entry);
        } else {
            entry.queued = Entry.Queued.DUE;
            entries.add(entry);
        }
    }

    /** Lets the steps that are held run again. */
    void beginPass() {
        inPass = true;
        steps.release(step -> add(step, step.culprit));
    }

    /** Call after each piece of work. */
    void endPassIfDone() {
        inPass &= !entries.isEmpty();
    }

    /** Adds an entry whose reads a late overwrite has changed. */
    void addReaderOf(Entry overwrite, Entry reader) {
        long now = gameTime.getAsLong();
        long until = reader.stamp().micros()
                + Math.min(patienceMicros.getAsLong(), now - overwrite.stamp().micros());
        if (until <= now || reader.queued == Entry.Queued.DUE) {
            add(reader, overwrite);
        } else if (reader.queued == Entry.Queued.NO) {
            reader.queued = Entry.Queued.PUT_OFF;
            PutOff waiting = new PutOff(reader, overwrite, until);
            putOff.add(waiting);
            putOffByStamp.add(waiting);
        }
    }

    /** Stops putting off what is stamped before a time, since all that it waits for has come. */
    void hurry(long micros) {
        while (!putOffByStamp.isEmpty() && putOffByStamp.element().entry.stamp().micros() < micros) {
            resume(putOffByStamp.remove());
        }
    }

    /** When an entry that was put off is next due, if ever. */
    long dueMicros() {
        return putOff.isEmpty() ? Long.MAX_VALUE : putOff.element().untilMicros;
    }

    @Nullable
    Entry peek() {
        while (!putOff.isEmpty() && dueMicros() <= gameTime.getAsLong()) {
            resume(putOff.remove());
        }
        return entries.peek();
    }

    Entry take() {
        Entry entry = entries.remove();
        entry.queued = Entry.Queued.NO;
        return entry;
    }

    /** Forgets those that were put off and have been looked at since, which would keep a quiet room's entries alive. */
    void dropStale() {
        putOff.removeIf(waiting -> waiting.entry.queued != Entry.Queued.PUT_OFF);
        putOffByStamp.removeIf(waiting -> waiting.entry.queued != Entry.Queued.PUT_OFF);
    }

    private void resume(PutOff waiting) {
        if (waiting.entry.queued == Entry.Queued.PUT_OFF) {
            add(waiting.entry, waiting.culprit);
        }
    }
}
