package dev.mirrorwarp.lab.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/**
 * Merges all mirrors' final cuts into one history, since no single mirror need be up for the whole match. It checks
 * each cut against earlier reports of it, including those from before a restart.
 */
final class HistoryMerger {
    private final IntConsumer order;
    private final List<Long> hashes = new ArrayList<>();
    private final Map<Long, Long> finalAhead = new HashMap<>();
    private final Map<Long, Map<Long, List<Integer>>> settled = new HashMap<>();
    private long rows;
    private long lastRowCut;

    /** {@code order} hears each row as it becomes final. */
    HistoryMerger(IntConsumer order) {
        this.order = order;
    }

    void hear(Message.Settled cut) {
        if (cut.cut() > finalCut()) {
            settled.computeIfAbsent(cut.cut(), number -> new HashMap<>()).put(cut.hash(), cut.rows());
            advance();
        }
    }

    void hear(String mirror, Message.Final cut) {
        long known =
                cut.cut() > finalCut() ? finalAhead.computeIfAbsent(cut.cut(), n -> cut.hash()) : hashOf(cut.cut());
        if (known != cut.hash()) {
            throw new ReplayException(mirror + " has another hash for cut " + cut.cut() + " than was reported final");
        }
        advance();
    }

    long finalCut() {
        return hashes.size();
    }

    long rows() {
        return rows;
    }

    long lastRowCut() {
        return lastRowCut;
    }

    long hashOf(long cut) {
        return cut == 0 ? 0 : hashes.get((int) cut - 1);
    }

    private void advance() {
        for (long cut = finalCut() + 1; finalAhead.containsKey(cut); cut++) {
            List<Integer> applied = settled.getOrDefault(cut, Map.of()).get(finalAhead.get(cut));
            if (applied == null) {
                return;
            }
            settled.remove(cut);
            hashes.add(finalAhead.remove(cut));
            applied.forEach(order::accept);
            rows += applied.size();
            lastRowCut = applied.isEmpty() ? lastRowCut : cut;
        }
    }
}
