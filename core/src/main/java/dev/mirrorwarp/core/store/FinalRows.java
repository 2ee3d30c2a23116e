package dev.mirrorwarp.core.store;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.RowHasher;
import dev.mirrorwarp.core.health.Halt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The rows of the last cut that a disk knows to be final: its rows, with the final cuts that are not yet folded in. */
final class FinalRows {
    private final StoredWorld world;
    private final Map<RowAddress, Cut.Change> unfolded = new LinkedHashMap<>();
    private long cut;
    private long rowSum;

    FinalRows(StoredWorld world) {
        this.world = world;
        cut = world.head.finalCut();
        rowSum = world.head.rowSum();

        List<Cut.Change> changes = new ArrayList<>();
        for (Cut next : world.cuts()) {
            changes.addAll(next.changes());
            if (world.isLastFinal(next)) {
                changes.forEach(change -> unfolded.put(RowAddress.of(change), change));
                cut = next.number();
                rowSum = next.rowSum();
            }
        }
    }

    long cut() {
        return cut;
    }

    /** That the rows are damaged may show only after the last. */
    void forEach(Consumer<Cut.Change> action) {
        RowHasher hasher = new RowHasher();
        long[] sum = {0};
        Consumer<Cut.Change> checked = row -> {
            sum[0] += hasher.hash(row);
            action.accept(row);
        };
        world.forEachRow(row -> {
            if (!unfolded.containsKey(RowAddress.of(row))) {
                checked.accept(row);
            }
        });
        unfolded.values().stream()
                .filter(change -> change.row().value() != null)
                .forEach(checked);
        if (sum[0] != rowSum) {
            throw Halt.damaged("its rows do not add up to the hash of cut " + cut);
        }
    }
}
