package dev.mirrorwarp.bench.mesh;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.node.Listener;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What one mirror has made final. */
public final class FinalCounter implements Listener {
    /** How many events had applied at the moment that a cut became final. */
    public record Mark(long nanos, long events) {}

    final Map<Long, Long> hashesByCut = new ConcurrentHashMap<>();
    private volatile Mark mark = new Mark(System.nanoTime(), 0);
    private long roomsFilled;

    @Override
    public void finalized(Cut cut, long gameMicros) {
        long failed = cut.receipts().notable().stream()
                .filter(receipt -> receipt.outcome() != Outcome.APPLIED && receipt.outcome() != Outcome.SKIPPED)
                .count();
        hashesByCut.put(cut.number(), cut.hash());
        long events = mark.events + cut.receipts().size() - failed;
        mark = new Mark(System.nanoTime(), events);
        roomsFilled += cut.rooms().stream()
                .filter(room -> room.before().equals(RoomSummary.EMPTY))
                .count();
    }

    /** How many rooms have got their first rows. Ask on the mirror's thread. */
    public long roomsFilled() {
        return roomsFilled;
    }

    public Mark mark() {
        return mark;
    }
}
