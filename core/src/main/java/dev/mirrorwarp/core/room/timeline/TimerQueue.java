package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.TimerRow;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The timers that have not yet come due. There is one for each version in the timers' table, whether or not a newer
 * version cancels it: that one may yet be rolled back. A timer finds out by reading its row when it runs.
 */
final class TimerQueue {
    private final EntryLog history;
    private final RerunQueue reruns;
    private final NavigableSet<Entry> pending = new TreeSet<>();

    TimerQueue(EntryLog history, RerunQueue reruns) {
        this.history = history;
        this.reruns = reruns;
    }

    /** Call when a cell gains a value, and after {@link #disarm} for all that its writer lost in the same run. */
    void arm(Cell cell, @Nullable Value value) {
        Stamp due = dueOf(cell, value);
        if (due == null) {
            return;
        }
        Entry timer = history.find(due);
        if (timer == null) {
            pending.add(history.add(new Entry(due, cell.key)));
        } else if (!cell.key.equals(timer.timerRow)) {
            // Its parent ran again and gave this index and delay to a timer of another name.
            timer.timerRow = cell.key;
            if (timer.isPlaced()) {
                timer.need = Entry.Need.RERUN;
                reruns.add(timer, null);
            }
        }
    }

    /** Call when a cell loses a value, to a re-run or for good. A timer that has run is a reader, and hears anyway. */
    void disarm(Cell cell, @Nullable Value value) {
        Stamp due = dueOf(cell, value);
        Entry timer = due == null ? null : history.find(due);
        if (timer != null && pending.remove(timer)) {
            history.remove(timer);
        }
    }

    @Nullable
    Entry peek() {
        return pending.isEmpty() ? null : pending.first();
    }

    int size() {
        return pending.size();
    }

    /** How many are due by a time, apart from those of inputs. */
    int countDue(long micros) {
        return (int) pending.stream()
                .takeWhile(timer -> timer.stamp().micros() <= micros)
                .filter(timer -> !timer.isInputTimer())
                .count();
    }

    Entry take() {
        return requireNonNull(pending.pollFirst());
    }

    private static @Nullable Stamp dueOf(Cell cell, @Nullable Value value) {
        return cell.key.table() == Key.TIMERS && value != null ? TimerRow.dueOf(value) : null;
    }
}
