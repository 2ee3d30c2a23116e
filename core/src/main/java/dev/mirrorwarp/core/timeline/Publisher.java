package dev.mirrorwarp.core.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.Effect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.Result;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces an entry's versions and effects with those of its latest outcome, and tells whom the difference concerns. */
final class Publisher {
    private final Store store;
    private final Agenda agenda;
    private final Timers timers;
    private final Observer observer;

    Publisher(Store store, Agenda agenda, Timers timers, Observer observer) {
        this.store = store;
        this.agenda = agenda;
        this.timers = timers;
        this.observer = observer;
    }

    void publish(Entry entry, Entry culprit) {
        Result result = entry.barred == null ? entry.result : null;
        List<Version> old = entry.versions;
        for (Version version : old) {
            version.stale = true;
            timers.disarm(version.cell, version.value);
        }

        entry.versions = new ArrayList<>(2);
        Row number = entry.gate == null ? null : entry.gate.numberRow(entry.barred);
        if (number != null) {
            write(entry, number.address(), number.value(), false, culprit);
        }
        if (result != null) {
            result.writes().forEach(row -> write(entry, row.address(), row.value(), false, culprit));
        } else if (entry.barred == null) {
            requireNonNull(entry.supersededWrites).forEach(address -> write(entry, address, null, true, culprit));
        }

        for (Version version : old) {
            if (version.stale) {
                version.cell.versions.remove(version);
                changed(version, null, culprit);
                store.release(version.cell);
            }
        }
        announce(entry, result == null ? List.of() : result.effects());
    }

    private void write(Entry entry, Address address, @Nullable Value value, boolean placeholder, Entry culprit) {
        Cell cell = store.cell(entry.room, address.key());
        Version version = cell.versions.at(entry.stamp());
        // Where a re-run writes what it wrote before, the cascade stops.
        boolean same = version != null && version.placeholder == placeholder && Objects.equals(version.value, value);
        if (version == null) {
            version = new Version(entry, cell);
            cell.versions.add(version);
        }
        version.stale = false;
        entry.versions.add(version);
        if (!same) {
            version.placeholder = placeholder;
            version.value = value;
            changed(version, address.bucket(), culprit);
        }
        timers.arm(cell, version.value);
    }

    private void changed(Version version, @Nullable Bytes bucket, Entry culprit) {
        Cell cell = version.cell;
        Bucket was = version.bucket;
        version.bucket = store.move(cell, was, bucket);
        boolean overwrite = version.writer == culprit
                && (culprit.result == null ? culprit.isSuperseded() : culprit.result.overwrite());
        cell.forEachDependent(version.stamp(), was, version.bucket, dependent -> {
            if (overwrite && cell.key.table() != Key.COMMAND_NUMBERS) {
                agenda.addReaderOf(culprit, dependent);
            } else {
                agenda.add(dependent, culprit);
            }
        });
        observer.touched(cell.shelf.name.room(), cell.key);
    }

    private void announce(Entry entry, List<Effect> effects) {
        List<Effect> old = entry.effects;
        entry.effects = effects;
        if (old.isEmpty()) {
            effects.forEach(observer::tentative);
        } else if (!old.equals(effects)) {
            without(old, effects).forEach(observer::retracted);
            without(effects, old).forEach(observer::tentative);
        }
    }

    private static Set<Effect> without(List<Effect> these, List<Effect> those) {
        Set<Effect> rest = new LinkedHashSet<>(these);
        those.forEach(rest::remove);
        return rest;
    }
}
