package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.RuleResult;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One mirror's history. Events come in any order and take effect at once; once the agenda is empty, the state is that
 * of running them in stamp order. Cost follows the keys that an event touches, never the size of the world.
 *
 * <p>{@link EventRunner} has the method, and {@link Checkpointer} the cuts.
 */
public final class Timeline {
    private static final Stamp END_OF_TIME = new Stamp(Long.MAX_VALUE, 0, 0);

    private final VersionStore store = new VersionStore();
    private final EntryLog history = new EntryLog();
    private final RerunQueue agenda;
    private final TimerQueue timers;
    private final VersionPublisher publisher;
    private final Observer observer;
    private final EventRunner runner;
    private final Checkpointer ledger;
    private final OverwritePacker packer = new OverwritePacker(store, history);
    private final Supplier<Scheme> scheme;

    /** Placeholders that were read, and whose payloads are being fetched. */
    private final NavigableSet<Entry> awaited = new TreeSet<>();

    /**
     * Starts an empty world.
     *
     * @param gameTime gives the time against which delays are measured
     * @param fetch sends for the payload of a placeholder
     */
    public Timeline(
            GameRules rules,
            Supplier<Scheme> scheme,
            long deadlineMicros,
            LongSupplier gameTime,
            Consumer<Stamp> fetch,
            Observer observer,
            Counters counters) {
        Consumer<Entry> onFirstRun = entry -> {
            long delayMicros = gameTime.getAsLong() - entry.stamp().micros();
            counters.add(Counter.LATE, delayMicros > deadlineMicros ? 1 : 0);
            observer.ran(entry.stamp(), delayMicros, !entry.reads.isEmpty() || !entry.scans.isEmpty());
        };
        Consumer<Entry> onMissingPayload = entry -> {
            awaited.add(entry);
            fetch.accept(entry.stamp());
        };
        this.observer = observer;
        this.scheme = scheme;
        agenda = new RerunQueue(gameTime, () -> scheme.get() == Scheme.VERSIONED ? deadlineMicros : 0);
        timers = new TimerQueue(history, agenda);
        publisher = new VersionPublisher(store, agenda, timers, observer);
        runner = new EventRunner(
                rules, scheme, store, history, agenda, publisher, counters, onFirstRun, onMissingPayload);
        ledger = new Checkpointer(store, history, timers, counters);
    }

    /** Takes in an event. Returns its entry if the caller must now {@link #run} or {@link #skip} it. */
    public @Nullable Entry offer(Event event) {
        Entry entry = entryOf(event.header());
        entry.event = event;
        if (awaited.remove(entry)) {
            agenda.add(entry, null);
            return null;
        }
        return entry.stamp().cut() > history.settledCut() ? entry : null;
    }

    /**
     * Learns that an event is superseded. If it has not arrived, the placeholder takes its place.
     *
     * @return its entry, unless it is too late to matter
     */
    public @Nullable Entry supersede(Placeholder placeholder) {
        if (history.isCertain(placeholder.stamp()) && history.find(placeholder.stamp()) == null) {
            return null;
        }
        Entry entry = entryOf(placeholder.header());
        entry.supersededWrites = placeholder.writes();
        if (entry.event == null) {
            skip(entry);
        }
        return entry;
    }

    /** Runs an offered event. Returns what its rule did, or null if its header keeps it from applying. */
    public @Nullable RuleResult run(Entry entry) {
        entry.wanted = true;
        update(entry);
        return entry.barred == null ? entry.result : null;
    }

    /** Gives a superseded event its place without running it. It still runs if anything reads it. */
    public void skip(Entry entry) {
        if (!entry.placed) {
            update(entry);
        }
    }

    /** The oldest work of the timeline's own: an event to look at again, or a timer due by {@code micros}. */
    public @Nullable Stamp nextWork(long micros) {
        Entry next = oldestPending(micros);
        return next == null ? null : next.stamp();
    }

    /** Does the work that {@link #nextWork} names. */
    public void work(long micros) {
        runner.update(oldestPending(micros) == agenda.peek() ? agenda.take() : timers.take());
    }

    /** When a timer, or an event that was put off, is next due, if ever. */
    public long nextDueMicros() {
        Entry timer = timers.peek();
        return Math.min(
                agenda.dueMicros(),
                timer == null ? Long.MAX_VALUE : timer.stamp().micros());
    }

    /** A room as this mirror has it now. Reads through it are not tracked. */
    public RowSource present(String room) {
        return new UntrackedRead(store, runner, room, END_OF_TIME);
    }

    /** As {@link #present}, but it runs no skipped event: a row stays as it was until something else runs a newer write. */
    public RowSource known(String room) {
        return new UntrackedRead(store, Cell::valueBefore, room, END_OF_TIME);
    }

    /** A room at the last final cut. */
    public RowSource finalState(String room) {
        return new UntrackedRead(
                store, runner, room, Checkpointer.endOf(lastFinal().number()));
    }

    /** The caller vouches that each command before this time has been run or skipped, unless the epoch changes. */
    public void completeBefore(long micros) {
        agenda.hurry(micros);
        // The papers' schemes run events again whatever they read, so for them nothing is certain.
        if (scheme.get() == Scheme.VERSIONED) {
            history.certainBefore(Math.min(micros, outstandingMicros()));
            packer.advance();
        }
    }

    /**
     * Settles the next cut, unless work or a payload for it is outstanding. The caller vouches that each of the cut's
     * commands has been run or skipped.
     */
    public boolean settleNext() {
        long cut = history.settledCut() + 1;
        agenda.hurry(Cuts.micros(cut));
        if (outstandingMicros() < Cuts.micros(cut)) {
            return false;
        }
        List<Entry> entries = history.of(cut);
        List<Version> closing = ledger.closingVersions(entries);
        boolean complete = true;
        for (Version version : closing) {
            if (version.placeholder) {
                complete = false;
                if (runner.want(version.writer())) {
                    agenda.add(version.writer(), null);
                }
            }
        }
        if (complete) {
            ledger.settle(entries, closing);
        }
        return complete;
    }

    public Cut finalizeNext() {
        return ledger.finalizeNext();
    }

    /** Unsettles the cuts after this one, for a new epoch to settle again. */
    public void rewind(long cut) {
        ledger.rewind(cut);
        history.rewind(cut, packer).forEach(this::update);
    }

    /** Takes back all of a home's commands after the settled cut. */
    public void withdraw(int mirror) {
        for (Entry entry : history.unsettledOf(mirror)) {
            entry.withdrawn = true;
            awaited.remove(entry);
            // At once, so that nothing sends for a payload that will never come.
            runner.update(entry);
        }
    }

    /** Sets a final row. A world is loaded into an empty timeline, before anything else. */
    public void load(Cut.Change change) {
        ledger.load(change);
        observer.touched(change.room(), change.row().key());
    }

    /** Declares the loaded rows a final cut, and returns false if they do not match its hash. */
    public boolean loaded(long cut, long hash, long rowSum) {
        return ledger.loaded(new Cut(cut, hash, rowSum, List.of(), List.of(), Receipts.NONE));
    }

    /** Takes the next cut as it was settled elsewhere or earlier, and returns false if it does not match its hash. */
    public boolean adopt(Cut cut) {
        return ledger.adopt(cut, publisher);
    }

    /** Walks the final rows, and may be kept while later cuts become final. It may miss a row that those add. */
    public Iterator<Cut.Change> finalRows() {
        return store.finalRows();
    }

    /** The last final cut, and the settled ones after it. */
    public List<Cut> cuts() {
        return ledger.cuts();
    }

    public Cut lastSettled() {
        return ledger.lastSettled();
    }

    public Cut lastFinal() {
        return ledger.lastFinal();
    }

    /** The last final cut, or a settled one after it. */
    public @Nullable Cut cut(long number) {
        return ledger.find(number);
    }

    /** How many events and keys it holds. */
    public int size() {
        return history.size() + store.cellCount();
    }

    private void update(Entry entry) {
        boolean isNew = !entry.placed;
        runner.update(entry);
        if (isNew && scheme.get() == Scheme.VERSIONED) {
            packer.watch(entry);
        }
    }

    /** The time of the oldest event for which there is work, or whose payload is awaited. */
    private long outstandingMicros() {
        Entry pending = oldestPending(Long.MAX_VALUE);
        return Math.min(
                pending == null ? Long.MAX_VALUE : pending.stamp().micros(),
                awaited.isEmpty() ? Long.MAX_VALUE : awaited.first().stamp().micros());
    }

    private Entry entryOf(Header header) {
        Entry entry = history.find(header.stamp());
        return entry != null ? entry : history.add(new Entry(header));
    }

    private @Nullable Entry oldestPending(long micros) {
        Entry suspect = agenda.peek();
        Entry timer = timers.peek();
        boolean timerFirst =
                timer != null && timer.stamp().micros() <= micros && (suspect == null || timer.compareTo(suspect) < 0);
        return timerFirst ? timer : suspect;
    }
}
