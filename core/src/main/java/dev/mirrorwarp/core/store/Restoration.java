package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.wire.Bytes;
import java.util.List;

/** Reads a stored world a page at a time, so that the mirror keeps answering its peers, and checks it against its hashes. */
public final class Restoration {
    private static final int PAGE_ROWS = 2_048;

    private final Disk disk;
    private final Disk.Space rows;
    private final WorldStore.Head head;
    private final CutCodec codec;
    private final Timeline timeline;
    private Bytes position = Bytes.EMPTY;
    private boolean done;

    Restoration(Disk disk, Disk.Space rows, WorldStore.Head head, CutCodec codec, Timeline timeline) {
        this.disk = disk;
        this.rows = rows;
        this.head = head;
        this.codec = codec;
        this.timeline = timeline;
    }

    public boolean isDone() {
        return done;
    }

    /**
     * Reads the next page.
     *
     * @throws Halt if the world is not the one that was written
     */
    public void step() {
        try {
            List<Disk.Item> page = disk.scan(rows, position, PAGE_ROWS);
            page.forEach(item -> timeline.load(codec.readRow(item)));
            if (page.isEmpty()) {
                finish();
            } else {
                position = page.get(page.size() - 1).key();
            }
        } catch (RuntimeException e) {
            throw Halt.damaged("a row or a cut cannot be read: " + e.getMessage());
        }
    }

    private void finish() {
        if (!timeline.loaded(head.finalCut(), head.hash(), head.rowSum())) {
            throw Halt.damaged("its rows do not add up to the hash of cut " + head.finalCut());
        }
        for (Disk.Item item : disk.scan(Disk.Space.CUTS, Bytes.EMPTY, Integer.MAX_VALUE)) {
            if (!timeline.adopt(codec.readCut(item.value().reader()))) {
                throw Halt.damaged("the cut after " + timeline.lastSettled().number() + " does not match its hash");
            }
        }
        done = true;
    }
}
