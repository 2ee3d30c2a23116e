package dev.mirrorwarp.bench.players;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.node.Listener;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the players' commands that have applied for good. Any thread may ask. */
public class FinalCommands implements Listener {
    private final AtomicLong count = new AtomicLong();

    @Override
    public void finalized(Cut cut, long gameMicros) {
        // Every other receipt is a command that applied. Unpacking those would add work that no server does.
        long others = cut.receipts().notable().stream()
                .filter(receipt -> !counts(receipt))
                .count();
        count.addAndGet(cut.receipts().size() - others);
    }

    public long count() {
        return count.get();
    }

    private static boolean counts(Cut.Receipt receipt) {
        Header header = receipt.header();
        return header != null
                && header.number() != Header.UNNUMBERED
                && (receipt.outcome() == Outcome.APPLIED || receipt.outcome() == Outcome.SKIPPED);
    }
}
