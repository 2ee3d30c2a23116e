package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.rules.Envelope;
import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.Messages;
import dev.mirrorwarp.core.rules.Recordings;
import dev.mirrorwarp.core.rules.RoomHealth;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.RuleExecutor;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.core.rules.Runaway;
import dev.mirrorwarp.core.rules.Steps;
import dev.mirrorwarp.core.rules.TimerRow;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One room's history. Events come in any order and take effect at once; once no work remains, the state is that of running
 * them in stamp order. Cost follows the keys that an event touches, never the size of the room.
 *
 * <p>{@link EventRunner} has the method, and {@link Checkpointer} the cuts.
 */
public final class Timeline {
    /** What a timeline needs of its room. */
    public interface Host {
        String room();

        RuleExecutor executor();

        Scheme scheme();

        /** The time against which delays are measured. */
        long gameMicros();

        /** The delay past which an event counts as late. */
        long deadlineMicros();

        default RecordingScope recordingScope() {
            return RecordingScope.NONE;
        }

        Observer observer();

        Counters counters();
    }

    private final Host host;
    private final VersionStore store;
    private final EntryLog history = new EntryLog();
    private final Rulings rulings = new Rulings();
    private final RerunQueue reruns;
    private final TimerQueue timers;
    private final VersionPublisher publisher;
    private final EventRunner runner;
    private final Checkpointer checkpointer;
    private final CommandPacker packer;
    private final Key recordedRow;
    private final boolean isKindRecorded;
    private long lastStepMicros;

    /** Starts an empty room. */
    public Timeline(Host host) {
        this.host = host;
        KindRules kind = host.executor().kindOf(host.room());
        Steps steps = kind.steps();
        store = new VersionStore(host.executor().rules(), kind, history);
        reruns = new RerunQueue(
                host::gameMicros,
                () -> host.scheme().isMinimal() ? host.deadlineMicros() : 0,
                new StepBudget(steps == null ? 0 : steps.ticks().perSecond()));
        timers = new TimerQueue(history, reruns);
        packer = new CommandPacker(host, store, history, this::isRecorded);
        publisher = new VersionPublisher(store, reruns, timers, history, packer, host.observer());
        runner = new EventRunner(host, store, history, reruns, publisher, packer, rulings);
        checkpointer = new Checkpointer(host, store, history, timers, rulings);
        recordedRow = host.executor().rules().table(Recordings.TABLE).key(RoomLifecycle.ROOM);
        isKindRecorded = kind.lifecycle().recorded();
    }

    /** Sets a final row. A room is loaded before anything else. */
    public void load(Row row) {
        checkpointer.load(row);
    }

    /** Takes in an event. Returns its entry if the caller must now {@link #run} or {@link #skip} it. */
    public @Nullable Entry offer(Event event) {
        Entry entry = entryOf(event.header());
        entry.event = event;
        if (runner.stopAwaiting(entry)) {
            reruns.add(entry, null);
            return null;
        }
        return entry.stamp().cut() > history.settledCut() ? entry : null;
    }

    /** Gives its place to a superseded event that has not arrived. */
    public void offer(Placeholder placeholder) {
        Entry entry = history.add(new Entry(placeholder.header()));
        entry.supersededWrites = placeholder.writes();
        runner.update(entry);
    }

    /** Learns that an event which has arrived is superseded. Returns its entry, unless it is too late to skip it. */
    public @Nullable Entry supersede(Placeholder placeholder) {
        Entry entry = history.find(placeholder.stamp());
        if (entry == null || entry.isPlaced()) {
            return null;
        }
        entry.supersededWrites = placeholder.writes();
        return entry;
    }

    /** Runs an offered event. Returns what its rule did, or null if it ran away or its header keeps it from applying. */
    public @Nullable RuleResult run(Entry entry) {
        entry.want();
        runner.update(entry);
        return entry.barred == null ? entry.result : null;
    }

    /** Gives a superseded event its place without running it. It still runs if anything reads it. */
    public void skip(Entry entry) {
        if (!entry.isPlaced()) {
            runner.update(entry);
        }
    }

    /** Sets the timers of all messages that are due in a cut, at its very start, in place of any that were set before. */
    public void deliver(long cut, List<Row> messages) {
        Stamp start = new Stamp(Cuts.micros(cut - 1), 0, 0);
        Entry found = history.find(start);
        Entry delivery = found != null ? found : history.add(new Entry(start));
        history.place(delivery);
        delivery.result = new RuleResult(Outcome.APPLIED, null, messages, List.of(), false);
        publisher.publish(delivery, delivery);
    }

    /** The oldest work of the timeline's own: an event to look at again, or a timer due by {@code micros}. */
    public @Nullable Stamp nextWork(long micros) {
        Entry next = oldestPending(micros);
        return next == null ? null : next.stamp();
    }

    /** Does the work that {@link #nextWork} names, and returns whether it was a timer's. An input's timer counts as its command. */
    @SuppressWarnings("ReferenceEquality") // Each run makes a result of its own.
    public boolean work(long micros) {
        Entry next = requireNonNull(oldestPending(micros));
        if (next.isStep() && next == timers.peek() && reruns.steps.affordsPass()) {
            reruns.beginPass();
        }
        Entry entry = oldestPending(micros) == timers.peek() ? timers.take() : reruns.take();
        RuleResult before = entry.result;
        runner.update(entry);
        reruns.endPassIfDone();
        if (entry.isStep() && entry.hasRun() && entry.result != before) {
            reruns.steps.ran(before == null);
            lastStepMicros = Math.max(lastStepMicros, entry.stamp().micros());
        }
        return entry.header == null && !entry.isInputTimer();
    }

    /** The time of the newest step that has run, or 0. */
    public long lastStepMicros() {
        return lastStepMicros;
    }

    /** When an event that was put off is next due, if ever; or a timer, if those count. */
    public long nextDueMicros(boolean withTimers) {
        Entry timer = withTimers ? timers.peek() : null;
        return Math.min(
                reruns.dueMicros(),
                timer == null ? Long.MAX_VALUE : timer.stamp().micros());
    }

    /** The timer that runs next, for the first time or again. One that was cheap at first may be costly now. */
    public @Nullable Stamp nextTimer() {
        Entry oldest = oldestPending(Long.MAX_VALUE);
        Entry timer = oldest != null && oldest.timerRow != null ? oldest : timers.peek();
        return timer == null ? null : timer.stamp();
    }

    /** Whether the next timer is one of the game's, and is due by a time. */
    public boolean hasGameTimerBy(long micros) {
        Entry timer = timers.peek();
        return timer != null && timer.stamp().micros() <= micros && !TimerRow.isEngines(requireNonNull(timer.timerRow));
    }

    public boolean isMessage(Stamp timer) {
        Key row = requireNonNull(history.find(timer)).timerRow;
        return row != null && (Envelope.isIncoming(row) || Envelope.isOutgoing(row));
    }

    public RoomHealth healthBefore(Stamp stamp) {
        return RoomHealth.of(store.health.valueBefore(stamp));
    }

    /** The first timer from a time on that has run the game's code, and whose cut is not settled. */
    public Optional<Stamp> firstUnsettledTimer(long fromMicros) {
        return history.unsettled()
                .filter(entry ->
                        entry.header == null && entry.hasRun() && entry.stamp().micros() >= fromMicros)
                .filter(entry -> !healthBefore(entry.stamp()).isQuarantined())
                .filter(entry -> entry.need == Entry.Need.RERUN || !rulings.fails(entry.stamp()))
                .map(Entry::stamp)
                .min(Comparator.naturalOrder());
    }

    /** Whether it has this ruling, or a stronger one. */
    public boolean has(Ruling ruling) {
        return rulings.covers(ruling);
    }

    public int countTimersDueBy(long micros) {
        return timers.countDue(micros);
    }

    /** Lets game code read the room as it is now, untracked. Skipped events whose rows it reads are run. */
    public <T extends @Nullable Object> T readPresent(Function<RowSource, T> code) {
        PlaceholderReads placeholders = new PlaceholderReads(host.executor(), store);
        T result = code.apply(new UntrackedRead(store, placeholders, Stamp.LAST));
        runner.fill(placeholders);
        return result;
    }

    /** The room as it is now, but it runs no skipped event: a row stays as it was until something else runs a newer write. */
    public RowSource known() {
        return new UntrackedRead(store, Cell::valueBefore, Stamp.LAST);
    }

    /** As {@link #known}, after the events up to a time. */
    public RowSource knownAt(long micros) {
        return new UntrackedRead(store, Cell::valueBefore, new Stamp(micros + 1, -1, 0));
    }

    /** The room at the last cut that it knows to be final. */
    public RowSource finalState() {
        return new UntrackedRead(store, Cell::valueBefore, Stamp.FIRST);
    }

    /** The caller vouches that each command before this time has been run or skipped, unless the epoch changes. */
    public void completeBefore(long micros) {
        reruns.hurry(micros);
    }

    /** The first cut that has an event or a timer of this room and is not settled, or {@link Long#MAX_VALUE}. */
    public long firstOpenCut() {
        return history.firstOpenCut();
    }

    /**
     * Settles {@link #firstOpenCut}, or returns null if work or a payload for it is outstanding. The caller vouches that each
     * of the cut's commands has been run or skipped.
     */
    public @Nullable RoomCut settleNext() {
        long cut = firstOpenCut();
        reruns.hurry(Cuts.micros(cut));
        if (reruns.steps.oldestMicros() < Cuts.micros(cut)) {
            reruns.beginPass();
        }
        if (outstandingMicros() < Cuts.micros(cut)) {
            return null;
        }
        boolean isRecorded = isRecorded(cut);
        if (isRecorded) {
            // What ran before the recording was known to have begun.
            packer.unpackWhere(cut, cut, stamp -> true);
        }
        List<Entry> entries = history.of(cut);
        List<Version> closing = checkpointer.closingVersions(cut, entries);
        boolean complete = true;
        for (Version version : closing) {
            if (version.placeholder) {
                complete = false;
                demand(packer.writerOf(version));
            }
        }
        for (int i = 0; isRecorded && i < entries.size(); i++) {
            if (entries.get(i).isSuperseded() && entries.get(i).outcome() == Outcome.SKIPPED) {
                complete = false;
                demand(entries.get(i));
            }
        }
        return complete
                ? checkpointer.settle(
                        cut, entries, closing, isRecorded ? RoomHistory.of(entries, !isRecorded(cut + 1)) : null)
                : null;
    }

    /** Whether a cut's history is to be kept whole, going by what is known of the cuts before. */
    public boolean isRecorded(long cut) {
        if (host.recordingScope() != RecordingScope.CHOSEN) {
            return host.recordingScope() == RecordingScope.ALL;
        }
        Cell choice = store.existingCell(recordedRow);
        return isKindRecorded || (choice != null && choice.valueBefore(Checkpointer.endOf(cut - 1)) != null);
    }

    /** Makes the oldest settled cut final and returns it, if there is one up to {@code limit}. */
    public @Nullable RoomCut finalizeNext(long limit) {
        RoomCut cut = checkpointer.finalizeNext(limit);
        if (cut != null) {
            reruns.dropStale();
        }
        return cut;
    }

    /** Unsettles the cuts after this one, for a new epoch to settle again. */
    public void rewind(long cut) {
        checkpointer.rewind(cut);
        history.rewind(cut);
        // These rest on cuts that may settle differently now.
        history.unsettled()
                .filter(entry -> entry.isDelivery() && entry.stamp().cut() > cut + Messages.TRANSIT_CUTS)
                .toList()
                .forEach(entry -> deliver(entry.stamp().cut(), List.of()));
    }

    /** Takes back all of a home's commands after the settled cut. */
    public void withdraw(int mirror) {
        packer.unpackWhere(0, Long.MAX_VALUE, stamp -> stamp.mirror() == mirror);
        history.unsettledOf(mirror).forEach(runner::withdraw);
    }

    /** Applies a ruling on an event after the settled cut, which may have run or be yet to arrive. Returns whether it was new. */
    public boolean rule(Ruling ruling) {
        boolean isNew = rulings.add(ruling);
        if (isNew && history.find(ruling.stamp()) == null) {
            packer.unpackWhere(ruling.stamp().cut(), ruling.stamp().cut(), ruling.stamp()::equals);
        }
        Entry entry = history.find(ruling.stamp());
        if (isNew && entry != null && entry.isPlaced()) {
            entry.need = Entry.Need.RERUN;
            reruns.add(entry, null);
        }
        return isNew;
    }

    /** Call on the thread that has taken the room from game code. Returns false if that code was not a rule. */
    public boolean abandoned(Runaway runaway) {
        return runner.abandoned(runaway);
    }

    /** As of the last settled cut. */
    public RoomSummary summary() {
        return checkpointer.summary();
    }

    /** Whether it holds nothing but final rows. */
    public boolean isAllFinal() {
        return history.size() == timers.size();
    }

    /** How many events and keys it holds. */
    public int size() {
        return history.size() + store.cellCount();
    }

    /** About what the rows take in memory. */
    public long memoryBytes() {
        return store.memoryBytes();
    }

    /** Has a skipped event run after all, once its payload is here. */
    private void demand(Entry entry) {
        if (runner.want(entry)) {
            reruns.add(entry, null);
        }
    }

    /** The time of the oldest event for which there is work, or whose payload is awaited. */
    private long outstandingMicros() {
        Entry pending = oldestPending(Long.MAX_VALUE);
        return Math.min(
                pending == null ? Long.MAX_VALUE : pending.stamp().micros(),
                Math.min(reruns.steps.oldestMicros(), runner.oldestAwaitedMicros()));
    }

    private Entry entryOf(Header header) {
        Entry entry = history.find(header.stamp());
        return entry != null ? entry : history.add(new Entry(header));
    }

    private @Nullable Entry oldestPending(long micros) {
        Entry suspect = reruns.peek();
        Entry timer = timers.peek();
        boolean timerFirst =
                timer != null && timer.stamp().micros() <= micros && (suspect == null || timer.compareTo(suspect) < 0);
        return timerFirst ? timer : suspect;
    }
}
