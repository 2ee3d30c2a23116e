package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Receipts;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.rules.RoomSummarizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes up the world on a mirror's own disk: indexes its rows, and checks them and the cuts after them against their hashes. */
public final class Restoration {
    private final Cut base;
    private final List<Cut> stored = new ArrayList<>();
    private final RoomIndexer indexer;

    /** For each room that the stored cuts change: its changes, by the cut's place in {@link #stored}. */
    private final Map<String, NavigableMap<Integer, List<Row>>> pending = new LinkedHashMap<>();

    /** The rows that the stored cuts change, with their values so far. */
    private final Map<RowAddress, @Nullable Value> values = new HashMap<>();

    private final List<List<Cut.RoomChange>> roomsByCut = new ArrayList<>();

    Restoration(Disk disk, WorldStore.Head head, CutCodec codec, RoomIndex index) {
        base = Cut.bare(head.finalCut(), head.hash(), head.rowSum());
        readable(() -> disk.forEach(
                Disk.Space.CUTS, item -> add(codec.readStored(item.value().reader()))));
        indexer = new RoomIndexer(disk, head.rows(), index, head.rowSum(), new RoomIndexer.Visitor() {
            @Override
            public void row(Cut.Change row) {
                if (pending.containsKey(row.room())) {
                    values.replace(RowAddress.of(row), row.row().value());
                }
            }

            @Override
            public void room(String room, RoomSummarizer summarizer) {
                summarize(room, summarizer);
            }
        });
    }

    public boolean hasWork() {
        return indexer.hasWork();
    }

    /** Reads the next page. */
    public void step() {
        readable(indexer::step);
    }

    public boolean isDone() {
        return indexer.isDone();
    }

    /**
     * The cut of the rows, and the settled ones after it. Ask once it is done.
     *
     * @throws Halt if the world is not the one that was written
     */
    public List<Cut> cuts() {
        if (!indexer.isSound()) {
            throw Halt.damaged("its rows do not add up to the hash of cut " + base.number());
        }
        // What is left are the rooms that the cuts create.
        readable(() -> List.copyOf(pending.keySet()).forEach(room -> summarize(room, new RoomSummarizer(room))));
        List<Cut> cuts = new ArrayList<>(List.of(base));
        for (int i = 0; i < stored.size(); i++) {
            Cut cut = stored.get(i);
            Cut whole = new Cut(
                    cut.number(),
                    cut.hash(),
                    cut.rowSum(),
                    cut.changes(),
                    roomsByCut.get(i),
                    cut.effects(),
                    Receipts.NONE);
            if (!cuts.get(i).isFollowedBy(whole)) {
                throw Halt.damaged("the cut after " + cuts.get(i).number() + " does not match its hash");
            }
            cuts.add(whole);
        }
        return cuts;
    }

    private void add(Cut cut) {
        for (Cut.Change change : cut.changes()) {
            pending.computeIfAbsent(change.room(), room -> new TreeMap<>())
                    .computeIfAbsent(stored.size(), place -> new ArrayList<>())
                    .add(change.row());
            values.put(RowAddress.of(change), null);
        }
        stored.add(cut);
        roomsByCut.add(new ArrayList<>());
    }

    /** Takes a room through the stored cuts, and notes its summary at each. */
    private void summarize(String room, RoomSummarizer summarizer) {
        NavigableMap<Integer, List<Row>> changes = pending.remove(room);
        if (changes != null) {
            changes.forEach((place, rows) -> {
                RoomSummary before = summarizer.summary();
                rows.forEach(row -> summarizer.replace(
                        row.key(), values.put(new RowAddress(room, row.key()), row.value()), row.value()));
                roomsByCut.get(place).add(new Cut.RoomChange(room, before, summarizer.summary()));
            });
        }
    }

    private static void readable(Runnable reading) {
        try {
            reading.run();
        } catch (RuntimeException e) {
            throw Halt.damaged("a row or a cut cannot be read: " + e.getMessage());
        }
    }
}
