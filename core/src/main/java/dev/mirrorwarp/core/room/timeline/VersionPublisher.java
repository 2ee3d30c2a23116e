package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Stamp;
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
    private final CommandPacker packer;
    private final Observer observer;

    VersionPublisher(
            VersionStore store,
            RerunQueue reruns,
            TimerQueue timers,
            EntryLog history,
            CommandPacker packer,
            Observer observer) {
        this.packer = packer;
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

    /** In place of the first {@link #publish}, for an entry that the packer takes. The entry is of no use afterwards. */
    void publishPacked(Entry entry, Entry culprit) {
        Cell dedup = requireNonNull(entry.preconditions).dedupCell();
        Cell[] written = new Cell[entry.writeCount()];
        for (int i = 0; i < written.length; i++) {
            written[i] = i == 0 ? store.cellWrittenBy(dedup, entry.keyOfWrite(0)) : store.cell(entry.keyOfWrite(i));
            store.move(written[i], null, entry.bucketOfWrite(i));
        }
        packer.pack(entry, written);
        changed(dedup, entry, null, null, culprit);
        for (int i = 0; i < written.length; i++) {
            Bytes bucket = entry.bucketOfWrite(i);
            changed(written[i], entry, null, bucket == null ? null : written[i].table.bucket(bucket), culprit);
        }
    }

    /** Writes the command's number, and then the rule's rows or their placeholders. */
    private Version[] write(Entry entry, @Nullable RuleResult result, Entry culprit) {
        Preconditions preconditions = entry.preconditions;
        int count = entry.barred == null ? entry.writeCount() : 0;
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
            Value value = result == null ? null : result.writes().get(i).value();
            versions[first + i] = write(
                    entry, store.cell(entry.keyOfWrite(i)), value, entry.bucketOfWrite(i), result == null, culprit);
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
        IndexBucket was = version.bucket;
        version.bucket = store.move(version.cell, was, bucket);
        changed(version.cell, version.writer(), was, version.bucket, culprit);
    }

    private void changed(Cell cell, Entry writer, @Nullable IndexBucket was, @Nullable IndexBucket is, Entry culprit) {
        Stamp stamp = writer.stamp();
        if (cell.table.ranks != null) {
            cell.table.ranks.changed(cell, stamp);
        }
        if (cell.mayHaveDependents(stamp)) {
            boolean overwrite = writer == culprit && culprit.isOverwrite() && !cell.isDedup();
            packer.unpackDependents(cell, stamp);
            cell.forEachDependent(stamp, was, is, dependent -> {
                if (overwrite) {
                    reruns.addReaderOf(culprit, dependent);
                } else {
                    reruns.add(dependent, culprit);
                }
            });
        }
        if (cell == store.health) {
            // Every command's preconditions depend on it. It changes too seldom for them to be listed as its readers.
            packer.unpackWhere(stamp.cut(), Long.MAX_VALUE, stamp::isBefore);
            history.forEachAfter(stamp, later -> reruns.add(later, culprit));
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
