package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.rules.RoomSummarizer;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads all of a world's rows once, checks them against a cut's hash, and makes the {@link RoomIndex}. It goes a page at a
 * time, so the mirror keeps answering its peers, and it holds no rows, so the world may be far larger than memory.
 *
 * <p>A mirror that is joining goes on to later cuts meanwhile, which change rows that the indexer has yet to read. Those cuts
 * say what their rooms were like before, so it takes their word, and passes over the rows.
 */
public final class RoomIndexer {
    /** Sees the rows go by. */
    interface Visitor {
        default void row(Cut.Change row) {}

        /** All of a room's rows have gone by. It may use up the summarizer. */
        default void room(String room, RoomSummarizer summarizer) {}
    }

    private static final int PAGE_ROWS = 2_048;

    /** How far it may get ahead of the disk, whose queue would otherwise fill, and block the mirror. */
    private static final int MAX_QUEUED_BATCHES = 32;

    private final Disk disk;
    private final Disk.Space rows;
    private final RoomIndex index;
    private final long expectedSum;
    private final Visitor visitor;
    private final long startBatch;
    private final Set<String> changed = new HashSet<>();

    private List<Disk.Write> batch = new ArrayList<>();
    private long lastBatch;
    private Bytes position = Bytes.EMPTY;
    private @Nullable String room;
    private RoomSummarizer summarizer = new RoomSummarizer("");
    private long sum;
    private boolean read;

    RoomIndexer(Disk disk, Disk.Space rows, RoomIndex index, long expectedSum, Visitor visitor) {
        this.disk = disk;
        this.rows = rows;
        this.index = index;
        this.expectedSum = expectedSum;
        this.visitor = visitor;
        startBatch = disk.write(List.of(index.clear()));
        lastBatch = startBatch;
    }

    /** Whether {@link #step} would do something. If it has to wait for the disk, the driver wakes the mirror. */
    public boolean hasWork() {
        return !read && disk.durable() >= Math.max(startBatch, lastBatch - MAX_QUEUED_BATCHES);
    }

    /**
     * Reads the next page.
     *
     * @throws MalformedException if a row cannot be read
     */
    public void step() {
        List<Disk.Item> page = disk.read(rows, position, null, PAGE_ROWS);
        for (Disk.Item item : page) {
            Cut.Change row = CutCodec.readRow(item);
            if (!row.room().equals(room)) {
                endRoom();
                room = row.room();
                summarizer = new RoomSummarizer(room);
            }
            summarizer.replace(row.row().key(), null, row.row().value());
            visitor.row(row);
        }
        if (page.isEmpty()) {
            endRoom();
            read = true;
        } else {
            position = DiskKeys.after(page);
        }
        writeBatch();
    }

    /** Whether it has read all rows, and the index is on disk. */
    public boolean isDone() {
        return read && disk.durable() >= lastBatch;
    }

    /** Whether the rows are those of the cut. Ask once it is done. */
    public boolean isSound() {
        return sum == expectedSum;
    }

    /** Call before a later cut's changes are written. */
    void changing(Cut cut) {
        for (Cut.RoomChange change : read ? List.<Cut.RoomChange>of() : cut.rooms()) {
            boolean passed = room != null && DiskKeys.ofRoom(change.room()).compareTo(DiskKeys.ofRoom(room)) < 0;
            if (!passed && changed.add(change.room())) {
                add(change.room(), change.before());
            }
        }
        writeBatch();
    }

    private void endRoom() {
        if (room != null && !changed.contains(room)) {
            add(room, summarizer.summary());
            visitor.room(room, summarizer);
        }
    }

    private void add(String name, RoomSummary summary) {
        Cut.RoomChange found = new Cut.RoomChange(name, RoomSummary.EMPTY, summary);
        sum += summary.hash();
        index.count(found);
        index.write(found, batch);
    }

    private void writeBatch() {
        if (!batch.isEmpty()) {
            lastBatch = disk.write(batch);
            batch = new ArrayList<>();
        }
    }
}
