package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RuleResult;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Brings one entry up to date.
 *
 * <p>An event reads the newest version older than itself, and stays registered with what it read. Whenever a version
 * appears, changes or goes, those who would see it go on the agenda. They run again only if, by their turn, something
 * that they read really differs.
 *
 * <p>A read never waits. If it meets a placeholder whose payload is here, that event runs on the spot: it reads nothing,
 * so it can run at any time. Otherwise the payload is sent for, and the reader makes do with the value before. It is
 * among the placeholder's dependents, so it is looked at again when the payload comes.
 */
final class EventRunner implements VersionLookup {
    private final GameRules rules;

    private final Supplier<Scheme> scheme;
    private final VersionStore store;
    private final EntryLog history;
    private final RerunQueue agenda;
    private final VersionPublisher publisher;
    private final Counters counters;
    private final Consumer<Entry> onFirstRun;
    private final Consumer<Entry> onMissingPayload;

    EventRunner(
            GameRules rules,
            Supplier<Scheme> scheme,
            VersionStore store,
            EntryLog history,
            RerunQueue agenda,
            VersionPublisher publisher,
            Counters counters,
            Consumer<Entry> onFirstRun,
            Consumer<Entry> onMissingPayload) {
        this.rules = rules;
        this.scheme = scheme;
        this.store = store;
        this.history = history;
        this.agenda = agenda;
        this.publisher = publisher;
        this.counters = counters;
        this.onFirstRun = onFirstRun;
        this.onMissingPayload = onMissingPayload;
    }

    void update(Entry entry) {
        Entry culprit = Objects.requireNonNullElse(entry.culprit, entry);
        entry.culprit = null;
        if (history.isCertain(entry.stamp())) {
            // What it read cannot have changed, and may have been packed since. It can only be a placeholder to fill.
            if (entry.barred == null && entry.result == null && mustRun(entry)) {
                run(entry, culprit);
            }
            return;
        }
        boolean changed = !entry.placed;
        if (!entry.placed) {
            history.place(entry);
            entry.gate = entry.header == null ? null : new Preconditions(entry, entry.header, store);
        }
        if (entry.gate != null) {
            boolean seated = entry.gate.wasSeated();
            Outcome verdict = entry.withdrawn ? entry.gate.withdraw() : entry.gate.verdict(this);
            changed |= verdict != entry.barred || seated != entry.gate.wasSeated();
            entry.barred = verdict;
        }
        if (entry.barred == null && mustRun(entry)) {
            run(entry, culprit);
        } else if (changed) {
            publisher.publish(entry, culprit);
        }
    }

    @Override
    public @Nullable Value valueBefore(Cell cell, Stamp stamp) {
        Version version = cell.versionBefore(stamp);
        if (version == null || !version.placeholder) {
            return version == null ? cell.finalValue : version.value;
        }
        Entry writer = version.writer();
        if (want(writer)) {
            run(writer, writer);
        }
        return cell.valueBefore(stamp);
    }

    /** Notes that a placeholder will not do for this entry. Returns whether it can run now. */
    boolean want(Entry entry) {
        if (!entry.wanted && entry.event == null) {
            onMissingPayload.accept(entry);
        }
        entry.wanted = true;
        return entry.event != null;
    }

    private boolean mustRun(Entry entry) {
        if (entry.result == null) {
            return entry.header == null || (entry.wanted && entry.event != null);
        }
        return entry.condemned || !ReadSet.stillHolds(entry, this);
    }

    private void run(Entry entry, Entry culprit) {
        boolean first = !entry.hasRun();
        ReadSet observation = new ReadSet(entry, store, this);
        RuleResult result = entry.timerRow == null
                ? rules.run(requireNonNull(entry.event), observation)
                : rules.runTimer(entry.stamp(), entry.room, entry.timerRow, observation);
        if (entry.isSuperseded() && !(result.overwrite() && result.addresses().equals(entry.supersededWrites))) {
            throw new BrokenInvariant("the rule for "
                    + rules.commands().nameOf(requireNonNull(entry.event).type())
                    + " is not deterministic: it was an overwrite at its home, and does something else here");
        }
        observation.register();
        entry.result = result;
        entry.condemned = false;
        publisher.publish(entry, culprit);
        if (entry.hasRun()) {
            count(entry, first, culprit);
            scheme.get().afterRun(entry, first, history, later -> condemn(later, culprit));
        }
    }

    private void count(Entry entry, boolean first, Entry culprit) {
        counters.add(Counter.RULE_RUNS);
        if (first) {
            onFirstRun.accept(entry);
            return;
        }
        counters.add(Counter.RERUNS);
        if (!culprit.causedRollback) {
            culprit.causedRollback = true;
            counters.add(Counter.ROLLBACKS);
        }
    }

    private void condemn(Entry entry, Entry culprit) {
        // A command that has run and has no payload was packed, before the scheme changed.
        if (entry.hasRun() && (entry.header == null || entry.event != null)) {
            entry.condemned = true;
            agenda.add(entry, culprit);
        }
    }
}
