package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Receipts;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.Counter;
import dev.mirrorwarp.core.rules.Envelope;
import dev.mirrorwarp.core.rules.RoomSummarizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settles a room's part of each cut, and folds it into the final rows once the cut is final. */
final class Checkpointer {
    /** {@code replaced} has the value before each of the cut's changes, to undo them in the summary. */
    private record Settled(RoomCut cut, List<@Nullable Value> replaced) {}

    private final Timeline.Host host;
    private final VersionStore store;
    private final EntryLog history;
    private final TimerQueue timers;
    private final Rulings rulings;

    /** As of the last settled cut. */
    private final RoomSummarizer summarizer;

    /** The cuts that are settled and not final, apart from those in which the room has no event. */
    private final Deque<Settled> settled = new ArrayDeque<>(4);

    Checkpointer(Timeline.Host host, VersionStore store, EntryLog history, TimerQueue timers, Rulings rulings) {
        this.host = host;
        this.store = store;
        this.history = history;
        this.timers = timers;
        this.rulings = rulings;
        summarizer = new RoomSummarizer(host.room());
    }

    /** Later than all stamps in the cut, and earlier than all others. */
    static Stamp endOf(long cut) {
        return new Stamp(Cuts.micros(cut), -1, 0);
    }

    RoomSummary summary() {
        return summarizer.summary();
    }

    /** Sets a final row of a room that is waking. */
    void load(Row row) {
        Cell cell = store.cell(row.key());
        summarizer.replace(row.key(), null, row.value());
        timers.arm(cell, row.value());
        store.setFinal(cell, row.value());
        cell.finalBucket = store.move(cell, null, row.bucket());
        if (cell.table.ranks != null) {
            cell.table.ranks.place(cell);
        }
    }

    /** For each key that a cut's events wrote, the version that the cut reads, in stamp order. */
    List<Version> closingVersions(long cut, List<Entry> entries) {
        Stamp end = endOf(cut);
        List<Version> closing = new ArrayList<>();
        for (Entry entry : entries) {
            for (Version version : entry.versions) {
                if (version.cell.isLastBefore(version, end)) {
                    closing.add(version);
                }
            }
        }
        for (Cell cell : new LinkedHashSet<>(history.packOf(cut).cells)) {
            int last = cell.versions.countBefore(end) - 1;
            if (last >= 0 && cell.versions.isPacked(last) && cell.versions.cutAt(last) == cut) {
                closing.add(cell.versionAt(last));
            }
        }
        closing.sort(Comparator.comparing(Version::stamp));
        return closing;
    }

    /** Settles a cut, given its entries and their closing versions, none of them a placeholder. */
    RoomCut settle(long number, List<Entry> entries, List<Version> closing, @Nullable RoomHistory recorded) {
        RoomSummary before = summary();
        Stamp start = endOf(number - 1);
        List<Cut.Change> changes = new ArrayList<>();
        List<@Nullable Value> replaced = new ArrayList<>();
        long growthBytes = 0;
        for (Version version : closing) {
            Cell cell = version.cell;
            Value old = cell.valueBefore(start);
            if (!Objects.equals(old, version.value)) {
                summarizer.replace(cell.key, old, version.value);
                changes.add(new Cut.Change(host.room(), new Row(cell.key, version.value)));
                replaced.add(old);
                growthBytes += Envelope.isOutgoing(cell.key)
                        ? 0
                        : Row.bytes(cell.key, version.value) - Row.bytes(cell.key, old);
            }
        }

        List<RoomCut.Emission> effects = new ArrayList<>();
        List<Cut.Receipt> receipts = new ArrayList<>();
        for (Entry entry : entries) {
            if (!entry.effects.isEmpty()) {
                effects.add(new RoomCut.Emission(entry.stamp(), entry.effects));
            }
            if (entry.isInHistory()) {
                receipts.add(receiptOf(entry));
            }
        }

        PackedCommands pack = history.packOf(number).snapshot();
        RoomCut cut = new RoomCut(
                number,
                growthBytes,
                new Cut.RoomChange(host.room(), before, summary()),
                changes,
                effects,
                new Receipts(receipts, pack.size(), () -> receiptsOf(pack)),
                recorded);
        history.settled(number);
        settled.add(new Settled(cut, replaced));
        return cut;
    }

    /** Unsettles the cuts after this one. */
    void rewind(long number) {
        while (!settled.isEmpty() && settled.getLast().cut.number() > number) {
            Settled last = settled.removeLast();
            for (int i = 0; i < last.replaced.size(); i++) {
                Row row = last.cut.changes().get(i).row();
                summarizer.replace(row.key(), row.value(), last.replaced.get(i));
            }
        }
    }

    /** Makes the oldest settled cut final, if it is no later than {@code limit}. Drops all that only a rollback could need. */
    @Nullable
    RoomCut finalizeNext(long limit) {
        if (settled.isEmpty() || settled.getFirst().cut.number() > limit) {
            return null;
        }
        RoomCut cut = settled.removeFirst().cut;
        Stamp end = endOf(cut.number());
        Consumer<Cell> fold = cell -> fold(cell, end);
        PackedCommands pack = history.packOf(cut.number());
        pack.cells.forEach(fold);
        host.counters().add(Counter.SKIPPED, pack.skipped());
        for (Entry entry : history.drop(cut.number())) {
            host.counters().add(Counter.SKIPPED, entry.outcome() == Outcome.SKIPPED ? 1 : 0);
            for (Version version : entry.versions) {
                fold(version.cell, end);
            }
            entry.reads.forEach(read -> fold.accept(read.cell()));
            if (entry.preconditions != null) {
                entry.preconditions.forEachCellRead(fold);
            }
            for (Entry.Scan scan : entry.scans) {
                scan.group().scanners.dropBefore(end);
                store.release(scan.group());
            }
        }
        rulings.dropBefore(end);
        store.sweep(end);
        return cut;
    }

    private static Stream<Cut.Receipt> receiptsOf(PackedCommands pack) {
        Stream.Builder<Cut.Receipt> receipts = Stream.builder();
        pack.forEach((entry, place) -> receipts.add(new Cut.Receipt(
                entry.stamp(),
                requireNonNull(entry.header).room(),
                entry.header,
                entry.outcome(),
                null,
                requireNonNull(entry.preconditions).previousNumber(),
                null)));
        return receipts.build();
    }

    private Cut.Receipt receiptOf(Entry entry) {
        Exception cause = entry.barred == null && entry.result != null ? entry.result.cause() : null;
        long previous = entry.preconditions == null ? 0 : entry.preconditions.previousNumber();
        Ruling ruling = entry.barred == null ? rulings.on(entry.stamp()) : null;
        return new Cut.Receipt(entry.stamp(), host.room(), entry.header, entry.outcome(), cause, previous, ruling);
    }

    private void fold(Cell cell, Stamp end) {
        int count = cell.versions.countBefore(end);
        // Only timers and buckets keep count of every version.
        boolean isCounted = cell.key.table() == Key.TIMERS || !cell.table.buckets.isEmpty();
        for (int i = isCounted ? 0 : Math.max(0, count - 1); i < count; i++) {
            Version version = cell.versionAt(i);
            timers.disarm(cell, cell.finalValue);
            store.move(cell, cell.finalBucket, null);
            store.setFinal(cell, version.value);
            cell.finalBucket = version.bucket;
        }
        cell.dropBefore(end);
        store.release(cell);
    }
}
