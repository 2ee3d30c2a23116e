package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.wire.Bytes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces an entry's versions and effects with those of its latest outcome, and tells whom the difference concerns. */
final class VersionPublisher {
    private final VersionStore store;
    private final RerunQueue reruns;
    private final TimerQueue timers;
    private final EntryLog history;
    private final Observer observer;

    VersionPublisher(VersionStore store, RerunQueue reruns, TimerQueue timers, EntryLog history, Observer observer) {
        this.history = history;
        this.store = store;
        this.reruns = reruns;
        this.timers = timers;
        this.observer = observer;
    }

    void publish(Entry entry, Entry culprit) {
        RuleResult result = entry.barred == null ? entry.result : null;
        Version[] old = entry.versions;
        for (Version version : old) {
            version.stale = true;
            timers.disarm(version.cell, version.value);
        }

        entry.versions = write(entry, result, culprit);
        for (Version version : old) {
            if (version.stale) {
                version.cell.versions.remove(version);
                changed(version, null, culprit);
                observer.revised(version.cell.key, entry.stamp());
                store.release(version.cell);
            }
        }
        announce(entry, result == null ? List.of() : result.effects());
    }

    /** Writes the command's number, and then the rule's rows or their placeholders. */
    private Version[] write(Entry entry, @Nullable RuleResult result, Entry culprit) {
        Preconditions preconditions = entry.preconditions;
        int count = result != null
                ? result.writes().size()
                : entry.barred == null ? requireNonNull(entry.supersededWrites).size() : 0;
        int first = preconditions != null
                        && preconditions.spendsNumber(entry.barred)
                        && !writes(result, preconditions.dedupCell())
                ? 1
                : 0;
        Version[] versions = new Version[first + count];
        if (first > 0) {
            versions[0] = write(
                    entry, requireNonNull(preconditions).dedupCell(), preconditions.dedupAfter(), null, false, culprit);
        }
        for (int i = 0; i < count; i++) {
            if (result != null) {
                Row row = result.writes().get(i);
                versions[first + i] = write(entry, store.cell(row.key()), row.value(), row.bucket(), false, culprit);
            } else {
                Address address = requireNonNull(entry.supersededWrites).get(i);
                versions[first + i] = write(entry, store.cell(address.key()), null, address.bucket(), true, culprit);
            }
        }
        return versions;
    }

    /** A command that closes its room writes its player's number itself. */
    private static boolean writes(@Nullable RuleResult result, Cell dedup) {
        for (int i = 0; result != null && i < result.writes().size(); i++) {
            if (result.writes().get(i).key().equals(dedup.key)) {
                return true;
            }
        }
        return false;
    }

    private Version write(
            Entry entry, Cell cell, @Nullable Value value, @Nullable Bytes bucket, boolean placeholder, Entry culprit) {
        Version version = cell.versions.at(entry.stamp());
        // Where a re-run writes what it wrote before, the cascade stops.
        boolean same = version != null && version.placeholder == placeholder && Objects.equals(version.value, value);
        if (version == null) {
            version = new Version(entry, cell);
            cell.versions.add(version);
        }
        version.stale = false;

        if (!same) {
            if (entry.versions.length > 0 && !version.placeholder) {
                observer.revised(cell.key, entry.stamp());
            }
            version.placeholder = placeholder;
            version.value = value;
            changed(version, bucket, culprit);
        }
        timers.arm(cell, version.value);
        return version;
    }

    private void changed(Version version, @Nullable Bytes bucket, Entry culprit) {
        Cell cell = version.cell;
        IndexBucket was = version.bucket;
        version.bucket = store.move(cell, was, bucket);
        if (cell.table.ranks != null) {
            cell.table.ranks.changed(version);
        }

        if (cell.mayHaveDependents(version.stamp())) {
            boolean overwrite =
                    version.writer() == culprit && culprit.isOverwrite() && cell.key.table() != Key.COMMAND_NUMBERS;
            cell.forEachDependent(version.stamp(), was, version.bucket, dependent -> {
                if (overwrite) {
                    reruns.addReaderOf(culprit, dependent);
                } else {
                    reruns.add(dependent, culprit);
                }
            });
        }
        if (cell == store.health) {
            // Every command's preconditions depend on it. It changes too seldom for them to be listed as its readers.
            history.forEachAfter(version.stamp(), later -> reruns.add(later, culprit));
        }
        observer.touched(cell.key);
    }

    private void announce(Entry entry, List<EmittedEffect> effects) {
        List<EmittedEffect> old = entry.effects;
        entry.effects = effects;
        if (old.isEmpty()) {
            // By index, since nearly every event comes here with none, and an iterator would be made for each.
            for (int i = 0; i < effects.size(); i++) {
                observer.tentative(effects.get(i));
            }
        } else if (!old.equals(effects)) {
            without(old, effects).forEach(observer::retracted);
            without(effects, old).forEach(observer::tentative);
        }
    }

    private static Set<EmittedEffect> without(List<EmittedEffect> these, List<EmittedEffect> those) {
        Set<EmittedEffect> rest = new LinkedHashSet<>(these);
        those.forEach(rest::remove);
        return rest;
    }
}
