package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.RowHasher;
import dev.mirrorwarp.core.health.Halt;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A disk's world as its own catalog describes it, read without the game's code and checked against its hashes. */
final class StoredWorld {

    final Catalog catalog;
    final WorldStore.Head head;
    private final Disk disk;
    private final WorldStore.@Nullable Unfolded mark;

    StoredWorld(Disk disk) {
        this.disk = disk;
        catalog = Catalog.decode(MetaRecords.require(disk, WorldStore.CATALOG));
        head = WorldStore.HEADS.decode(MetaRecords.require(disk, WorldStore.HEAD));
        Bytes stored = MetaRecords.read(disk, WorldStore.UNFOLDED);
        mark = stored == null ? null : WorldStore.MARKS.decode(stored);
    }

    /** Whether a stored cut is the last known to be final. Hashes are chained, so another world's mark matches nothing. */
    boolean isLastFinal(Cut cut) {
        return new WorldStore.Unfolded(cut.number(), cut.hash()).equals(mark);
    }

    /** The cuts after its head, which hold no summaries of rooms. */
    List<Cut> cuts() {
        List<Cut> cuts = new ArrayList<>();
        forEach(
                Disk.Space.CUTS,
                item -> cuts.add(CutCodec.OPAQUE.readStored(item.value().reader())));
        return cuts;
    }

    /** The rows as of its head. That they are damaged may show only after the last. */
    void forEachRow(Consumer<Cut.Change> action) {
        RowHasher hasher = new RowHasher();
        long[] sum = {0};
        forEach(head.rows(), item -> {
            Cut.Change row = CutCodec.readRow(item);
            sum[0] += hasher.hash(row);
            action.accept(row);
        });
        if (sum[0] != head.rowSum()) {
            throw Halt.damaged("its rows do not add up to the hash of cut " + head.finalCut());
        }
    }

    /** The rows after its last cut. Cuts that are not known to be final count too, since the mesh may resume from them. */
    void forEachLatestRow(Consumer<Cut.Change> action) {
        Map<RowAddress, Cut.Change> later = new LinkedHashMap<>();
        cuts().forEach(cut -> cut.changes().forEach(change -> later.put(RowAddress.of(change), change)));
        forEachRow(row -> {
            if (!later.containsKey(RowAddress.of(row))) {
                action.accept(row);
            }
        });
        later.values().stream().filter(change -> change.row().value() != null).forEach(action);
    }

    void forEach(Disk.Space space, Consumer<Disk.Item> action) {
        try {
            disk.forEach(space, action);
        } catch (MalformedException | IndexOutOfBoundsException e) {
            throw Halt.damaged("a record cannot be read: " + e.getMessage());
        }
    }
}
