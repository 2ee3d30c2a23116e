package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The final notices of the last minutes, in all rooms, for clients that come back here or from another mirror. */
final class NoticeLog {
    private static final long MAX_BYTES = 32L << 20;
    private static final int OVERHEAD_BYTES = 128;

    private record Batch(long endMicros, List<Notice> notices, long bytes) {}

    private final Deque<Batch> batches = new ArrayDeque<>();
    private long startMicros;
    private long bytes;

    /** It will hold what becomes final from this game time on. */
    NoticeLog(long startMicros) {
        this.startMicros = startMicros;
    }

    void add(long cutMicros, List<Notice> notices) {
        if (!notices.isEmpty()) {
            long size = notices.stream()
                    .mapToLong(notice -> notice.op().length() + OVERHEAD_BYTES)
                    .sum();
            batches.add(new Batch(cutMicros, notices, size));
            bytes += size;
        }
        long expired = cutMicros - RoomLifecycle.RESUMPTION.toNanos() / 1_000;
        while (!batches.isEmpty() && (bytes > MAX_BYTES || batches.element().endMicros < expired)) {
            Batch oldest = batches.remove();
            bytes -= oldest.bytes;
            startMicros = oldest.endMicros;
        }
    }

    /** What a player has missed since a time, or null if some of that is forgotten. */
    @Nullable
    List<Notice> since(long micros, String room, PlayerId player) {
        if (micros < startMicros) {
            return null;
        }
        return batches.stream()
                .filter(batch -> batch.endMicros > micros)
                .flatMap(batch -> batch.notices.stream())
                .filter(notice -> notice.micros() >= micros && notice.room().equals(room) && notice.isFor(player))
                .toList();
    }
}
