package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.rules.RuleExecutor;
import dev.mirrorwarp.core.rules.RuleId;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.core.rules.Runaway;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Brings one entry up to date.
 *
 * <p>An event reads the newest version older than itself, and stays registered with what it read. Whenever a version
 * appears, changes or goes, those who would see it join the re-run queue. They run again only if, by their turn, something
 * that they read really differs.
 *
 * <p>A read never waits. If it meets a placeholder whose payload is here, that event runs on the spot: it reads nothing,
 * so it can run at any time. Otherwise the payload is sent for, and the reader makes do with the value before. It is
 * among the placeholder's dependents, so it is looked at again when the payload comes.
 */
final class EventRunner implements VersionLookup {
    private final Timeline.Host host;
    private final VersionStore store;
    private final EntryLog history;
    private final RerunQueue reruns;
    private final VersionPublisher publisher;
    private final CommandPacker packer;
    private final Rulings rulings;

    /** Placeholders that were read, and whose payloads are being fetched. */
    private final NavigableSet<Entry> awaited = new TreeSet<>();

    /** The entry whose rule is running, in case that never returns. */
    private @Nullable Entry running;

    EventRunner(
            Timeline.Host host,
            VersionStore store,
            EntryLog history,
            RerunQueue reruns,
            VersionPublisher publisher,
            CommandPacker packer,
            Rulings rulings) {
        this.packer = packer;
        this.host = host;
        this.store = store;
        this.history = history;
        this.reruns = reruns;
        this.publisher = publisher;
        this.rulings = rulings;
    }

    void update(Entry entry) {
        Entry culprit = Objects.requireNonNullElse(entry.culprit, entry);
        entry.culprit = null;
        boolean isNew = !entry.isPlaced();
        boolean changed = isNew;
        place(entry);
        Preconditions preconditions = entry.preconditions;
        if (preconditions != null) {
            boolean seated = preconditions.wasSeated();
            Outcome verdict = entry.stage == Entry.Stage.WITHDRAWN
                    ? preconditions.withdraw()
                    : preconditions.verdict(this, store.health);
            changed |= verdict != entry.barred || seated != preconditions.wasSeated();
            entry.barred = verdict;
        }
        if (entry.barred == null && mustRun(entry)) {
            run(entry, culprit, isNew);
        } else if (isNew && packer.takes(entry)) {
            publisher.publishPacked(entry, culprit);
        } else if (changed) {
            publisher.publish(entry, culprit);
        }
    }

    void withdraw(Entry entry) {
        place(entry);
        entry.stage = Entry.Stage.WITHDRAWN;
        awaited.remove(entry);
        // At once, so that nothing sends for a payload that will never come.
        update(entry);
    }

    /** For the engine's own reads, which fill a placeholder at once. */
    @Override
    public @Nullable Value valueBefore(Cell cell, Stamp stamp) {
        Version version = cell.versionBefore(stamp);
        if (version == null || !version.placeholder) {
            return version == null ? cell.finalValue : version.value;
        }
        Entry writer = packer.writerOf(version);
        if (want(writer) && writer.need != Entry.Need.RERUN) {
            ReadSet reads = new ReadSet(writer, store, Cell::valueBefore);
            try {
                accept(writer, host.executor().fill(requireNonNull(writer.event), reads), writer, false);
            } catch (Runaway runaway) {
                suspend(writer, runaway);
            }
        }
        return cell.valueBefore(stamp);
    }

    /** Takes in what game code found behind placeholders. */
    void fill(PlaceholderReads reads) {
        if (reads.met().isEmpty()) {
            return;
        }
        for (PlaceholderReads.Met met : reads.met()) {
            Entry writer = packer.writerOf(met.placeholder());
            if (want(writer) && met.result() != null && writer.need != Entry.Need.RERUN) {
                accept(writer, met.result(), writer, false);
            }
        }
    }

    /** Notes that a placeholder will not do for this entry. Returns whether it can run now. */
    boolean want(Entry entry) {
        if (entry.need == Entry.Need.NOTHING && entry.event == null) {
            awaited.add(entry);
            host.observer().needsPayload(entry.stamp());
        }
        entry.want();
        return entry.event != null;
    }

    /** Returns whether the entry's payload was being fetched. */
    boolean stopAwaiting(Entry entry) {
        return !awaited.isEmpty() && awaited.remove(entry);
    }

    long oldestAwaitedMicros() {
        return awaited.isEmpty() ? Long.MAX_VALUE : awaited.first().stamp().micros();
    }

    /** Call on the thread that has taken the room from a rule. Returns false if it was other game code that ran. */
    boolean abandoned(Runaway runaway) {
        Entry entry = running;
        if (entry != null) {
            suspend(entry, runaway);
        }
        return entry != null;
    }

    private void place(Entry entry) {
        if (!entry.isPlaced()) {
            history.place(entry);
            entry.preconditions = entry.header == null ? null : new Preconditions(entry, entry.header, store);
        }
    }

    private boolean mustRun(Entry entry) {
        if (entry.need == Entry.Need.RERUN || (entry.result == null && rulings.on(entry.stamp()) != null)) {
            return true;
        }
        if (entry.result == null) {
            return entry.need == Entry.Need.VALUES && (entry.header == null || entry.event != null);
        }
        Key changed = ReadSet.firstChange(entry, this);
        if (changed != null) {
            host.observer().invalidatedBy(changed);
        }
        return changed != null;
    }

    private void run(Entry entry, Entry culprit, boolean isNew) {
        RuleExecutor executor = host.executor();
        PlaceholderReads placeholders = new PlaceholderReads(executor, store);
        ReadSet reads = new ReadSet(entry, store, placeholders);
        Ruling ruling = rulings.on(entry.stamp());
        RuleResult result;
        running = entry;
        try {
            if (entry.timerRow != null) {
                result = executor.runTimer(entry.stamp(), host.room(), entry.timerRow, reads, ruling);
            } else if (ruling != null && requireNonNull(entry.header).number() != Header.UNNUMBERED) {
                // A player's command is all the game's, and its payload may never have come.
                result = executor.fail(entry.header, reads, ruling);
                awaited.remove(entry);
            } else {
                result = executor.run(requireNonNull(entry.event), reads, ruling);
            }
        } catch (Runaway runaway) {
            suspend(entry, runaway);
            return;
        }
        running = null;
        fill(placeholders);
        reads.register();
        accept(entry, result, culprit, isNew && ruling == null);
    }

    private void accept(Entry entry, RuleResult result, Entry culprit, boolean mayPack) {
        if (entry.isSuperseded()
                && rulings.on(entry.stamp()) == null
                && !(result.overwrite() && result.addresses().equals(entry.supersededWrites))) {
            throw new BrokenInvariant("the rule for "
                    + host.executor()
                            .rules()
                            .commands()
                            .nameOf(requireNonNull(entry.event).type())
                    + " is not deterministic: it was an overwrite at its home, and does something else here");
        }
        boolean first = !entry.hasRun();
        entry.result = result;
        entry.need = Entry.Need.VALUES;
        if (mayPack && packer.takes(entry)) {
            publisher.publishPacked(entry, culprit);
        } else {
            // After a run these are new. A placeholder that is filled has none.
            entry.reads.forEach(read -> read.cell().addReader(entry));
            publisher.publish(entry, culprit);
        }
        if (entry.hasRun()) {
            count(entry, first, culprit);
            profile(entry, first, result);
            host.scheme().afterRun(entry, first, history, later -> condemn(later, culprit));
        }
    }

    /** Leaves an entry as it was, but due to run, so that its cut cannot settle before the mesh has ruled on it. */
    private void suspend(Entry entry, Runaway runaway) {
        running = null;
        if (entry.preconditions != null) {
            entry.preconditions.holdDedupCell();
        }
        entry.need = Entry.Need.RERUN;
        reruns.add(entry, null);
        host.observer().ranAway(entry.stamp(), runaway);
    }

    private void count(Entry entry, boolean first, Entry culprit) {
        Counters counters = host.counters();
        counters.add(Counter.RULE_RUNS);
        if (first) {
            long delayMicros = Math.max(0, host.gameMicros() - entry.stamp().micros());
            counters.add(Counter.LATE, delayMicros > host.deadlineMicros() ? 1 : 0);
            host.observer().ran(entry.stamp(), delayMicros, !entry.reads.isEmpty() || !entry.scans.isEmpty());
            return;
        }
        counters.add(Counter.RERUNS);
        if (!culprit.causedRollback) {
            culprit.causedRollback = true;
            counters.add(Counter.ROLLBACKS);
        }
    }

    private void profile(Entry entry, boolean first, RuleResult result) {
        RuleId rule = entry.timerRow != null
                ? host.executor().lastTimer()
                : entry.event == null ? null : new RuleId(RuleId.Trigger.COMMAND, entry.event.type());
        if (rule != null) {
            host.observer().profiled(rule, first, result.gameFailed());
        }
    }

    private void condemn(Entry entry, Entry culprit) {
        // A command that a ruling has failed may have no payload.
        if (entry.hasRun() && (entry.header == null || entry.event != null)) {
            entry.need = Entry.Need.RERUN;
            reruns.add(entry, culprit);
        }
    }
}
