package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Digest;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.health.Counters;
import dev.mirrorwarp.core.rules.RuleResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Settles cuts, and folds them away once they are final. */
final class Checkpointer {
    private final VersionStore store;
    private final EntryLog history;
    private final TimerQueue timers;
    private final Counters counters;
    private final Digest digest = new Digest();

    /** The last final cut, and the settled ones after it. */
    private final List<Cut> cuts = new ArrayList<>(List.of(Cut.EMPTY_WORLD));

    Checkpointer(VersionStore store, EntryLog history, TimerQueue timers, Counters counters) {
        this.store = store;
        this.history = history;
        this.timers = timers;
        this.counters = counters;
    }

    Cut lastFinal() {
        return cuts.get(0);
    }

    Cut lastSettled() {
        return cuts.get(cuts.size() - 1);
    }

    @Nullable
    Cut find(long number) {
        long index = number - lastFinal().number();
        return index >= 0 && index < cuts.size() ? cuts.get((int) index) : null;
    }

    /** For each key that the next cut's events wrote, the version that the cut reads, in stamp order. */
    List<Version> closingVersions(List<Entry> entries) {
        Stamp end = endOf(lastSettled().number() + 1);
        List<Version> closing = new ArrayList<>();
        for (Entry entry : entries) {
            for (Version version : entry.versions) {
                if (version.cell.versionBefore(end) == version) {
                    closing.add(version);
                }
            }
        }
        for (Cell cell : history.packOf(lastSettled().number() + 1).cells) {
            Version last = requireNonNull(cell.versionBefore(end));
            if (last.isPacked()) {
                closing.add(last);
            }
        }
        closing.sort(Comparator.comparing(Version::stamp));
        return closing;
    }

    /** Settles the next cut, given its entries and their closing versions, none of them a placeholder. */
    void settle(List<Entry> entries, List<Version> closing) {
        long number = lastSettled().number() + 1;
        Stamp start = endOf(number - 1);
        List<Cut.Change> changes = new ArrayList<>();
        for (Version version : closing) {
            Cell cell = version.cell;
            Value before = cell.valueBefore(start);
            if (!Objects.equals(before, version.value)) {
                digest.replace(cell.shelf.room, cell.key, before, version.value);
                changes.add(new Cut.Change(cell.shelf.room, new Row(cell.key, version.value)));
            }
        }
        List<EmittedEffect> effects = new ArrayList<>();
        List<Cut.Receipt> receipts = new ArrayList<>();
        for (Entry entry : entries) {
            effects.addAll(entry.effects);
            // Which cancelled timers a mirror came across is an accident of its arrivals.
            if (entry.header != null ? !entry.withdrawn : entry.hasRun()) {
                receipts.add(receiptOf(entry));
            }
        }
        history.settled(number);
        cuts.add(new Cut(
                number,
                digest.close(number, effects),
                digest.rowSum(),
                changes,
                effects,
                new Receipts(receipts, history.packOf(number))));
    }

    private Cut.Receipt receiptOf(Entry entry) {
        Exception cause = entry.barred == null && entry.result != null ? entry.result.cause() : null;
        long previous = entry.gate == null ? 0 : entry.gate.previousNumber();
        return new Cut.Receipt(entry.stamp(), entry.header, entry.outcome(), cause, previous);
    }

    List<Cut> cuts() {
        return List.copyOf(cuts);
    }

    /** Unsettles the cuts after this one. */
    void rewind(long number) {
        BrokenInvariant.unless(find(number) != null, "an epoch starts at a cut that its members have settled");
        cuts.removeIf(cut -> cut.number() > number);
        digest.resume(lastSettled().hash(), lastSettled().rowSum());
    }

    /** Sets a final row of a world that is being loaded. */
    void load(Cut.Change change) {
        Cell cell = store.cell(change.room(), change.row().key());
        Value value = change.row().value();
        digest.replace(cell.shelf.room, cell.key, cell.finalValue, value);
        timers.disarm(cell, cell.finalValue);
        timers.arm(cell, value);
        cell.finalValue = value;
        cell.finalBucket = store.move(cell, cell.finalBucket, change.row().bucket());
        store.release(cell);
    }

    /** Declares the loaded rows a final cut, if they are that cut's. */
    boolean loaded(Cut cut) {
        if (digest.rowSum() != cut.rowSum()) {
            return false;
        }
        cuts.set(0, cut);
        rewind(cut.number());
        history.settled(cut.number());
        store.sweep();
        return true;
    }

    /** Takes the next cut as it was settled elsewhere. If it does not match its hash, this world is of no more use. */
    boolean adopt(Cut cut, VersionPublisher publisher) {
        if (cut.number() != lastSettled().number() + 1) {
            return false;
        }
        Stamp end = endOf(cut.number());
        Map<String, List<Row>> writes = new LinkedHashMap<>();
        for (Cut.Change change : cut.changes()) {
            Cell cell = store.cell(change.room(), change.row().key());
            Value before = cell.valueBefore(end);
            digest.replace(cell.shelf.room, cell.key, before, change.row().value());
            // Its timers have fired already.
            timers.disarm(cell, before);
            writes.computeIfAbsent(change.room(), room -> new ArrayList<>()).add(change.row());
        }
        if (digest.close(cut.number(), cut.effects()) != cut.hash() || digest.rowSum() != cut.rowSum()) {
            return false;
        }
        writes.forEach((room, rows) -> {
            Entry entry =
                    history.add(new Entry(new Stamp(end.micros() - 1, Integer.MAX_VALUE, history.size()), room, null));
            entry.result = new RuleResult(Outcome.APPLIED, null, rows, List.of(), false);
            history.place(entry);
            publisher.publish(entry, entry);
        });
        history.settled(cut.number());
        cuts.add(cut);
        return true;
    }

    /** Makes the oldest settled cut final, and drops all that only a rollback behind it could need. */
    Cut finalizeNext() {
        BrokenInvariant.unless(cuts.size() > 1, "a cut is settled before it is final");
        cuts.remove(0);
        Stamp end = endOf(lastFinal().number());
        Consumer<Cell> fold = cell -> fold(cell, end);
        PackedOverwrites pack = history.packOf(lastFinal().number());
        pack.cells.forEach(fold);
        counters.add(Counter.SKIPPED, pack.skipped());
        for (Entry entry : history.drop(lastFinal().number())) {
            counters.add(Counter.SKIPPED, entry.outcome() == Outcome.SKIPPED ? 1 : 0);
            for (Version version : entry.versions) {
                fold(version.cell, end);
            }
            entry.reads.forEach(read -> fold.accept(read.cell()));
            if (entry.gate != null) {
                entry.gate.forEachCellRead(fold);
            }
            for (Entry.Scan scan : entry.scans) {
                scan.group().scanners.dropBefore(end);
                store.release(scan.group());
            }
        }
        store.sweep();
        return lastFinal();
    }

    private void fold(Cell cell, Stamp end) {
        for (int i = 0, count = cell.versions.countBefore(end); i < count; i++) {
            timers.disarm(cell, cell.finalValue);
            store.move(cell, cell.finalBucket, null);
            cell.finalValue = cell.versions.get(i).value;
            cell.finalBucket = cell.versions.get(i).bucket;
        }
        cell.versions.dropBefore(end);
        cell.readers.dropBefore(end);
        store.release(cell);
    }

    /** Later than all stamps in the cut, and earlier than all others. */
    static Stamp endOf(long cut) {
        return new Stamp(Cuts.micros(cut), -1, 0);
    }
}
