package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.room.view.FeedCapture;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The updates of a room that its spectators may not see yet.
 *
 * <p>Ten minutes of a busy room may not fit in memory. The buffer then lowers its frame rate: it merges neighbouring frames,
 * keeping each row's last value and every effect. A merged frame has the later one's time, so nothing is ever shown early.
 */
final class DelayBuffer {
    /** What changed up to a game time, since the frame before. */
    static final class Frame {
        private static final int OVERHEAD_BYTES = 160;

        final Map<Key, Row> rows = new LinkedHashMap<>();
        final List<Notice> notices = new ArrayList<>(0);
        final List<FeedCapture.Revision> revisions = new ArrayList<>(0);
        long micros;
        long finalMicros;
        private long bytes = OVERHEAD_BYTES;

        Frame(long micros, long finalMicros, Collection<Row> rows, List<Notice> notices) {
            add(micros, finalMicros, rows, notices);
        }

        Frame revising(List<FeedCapture.Revision> more) {
            more.forEach(revision -> bytes += sizeOf(revision.row()));
            revisions.addAll(more);
            return this;
        }

        void absorb(Frame later) {
            add(later.micros, later.finalMicros, later.rows.values(), later.notices);
        }

        void forgetRevisions() {
            revisions.forEach(revision -> bytes -= sizeOf(revision.row()));
            revisions.clear();
        }

        private void add(long micros, long finalMicros, Collection<Row> changes, List<Notice> more) {
            this.micros = micros;
            this.finalMicros = finalMicros;
            changes.forEach(row -> bytes += sizeOf(row) - sizeOf(rows.put(row.key(), row)));
            more.forEach(notice -> bytes += OVERHEAD_BYTES + notice.op().length());
            notices.addAll(more);
        }

        private static long sizeOf(@Nullable Row row) {
            return row == null ? 0 : OVERHEAD_BYTES + Row.bytes(row.key(), row.value());
        }
    }

    private static final long MIN_STEP_MICROS = 32_000;
    private static final long MAX_STEP_MICROS = 2_048_000;

    private final Deque<Frame> frames = new ArrayDeque<>();
    private long bytes;

    /** It keeps one frame for each period of this length. */
    private long stepMicros = 1;

    /** Returns false if it takes more than the limit even at its lowest frame rate. */
    boolean add(Frame frame, long limitBytes) {
        if (bytes < limitBytes / 4) {
            stepMicros = 1;
        }
        append(frame);
        while (bytes > limitBytes && stepMicros < MAX_STEP_MICROS) {
            stepMicros = Math.max(MIN_STEP_MICROS, 2 * stepMicros);
            List<Frame> fine = List.copyOf(frames);
            frames.clear();
            bytes = 0;
            fine.forEach(this::append);
        }
        return bytes <= limitBytes;
    }

    /** Takes out the frames up to a game time, as one. Null if there are none. */
    @Nullable
    Frame takeThrough(long micros) {
        Frame taken = null;
        while (!frames.isEmpty() && frames.getFirst().micros <= micros) {
            Frame next = frames.removeFirst();
            bytes -= next.bytes;
            if (taken == null) {
                taken = next;
            } else {
                taken.revising(next.revisions).absorb(next);
            }
        }
        return taken;
    }

    private void append(Frame frame) {
        Frame last = frames.peekLast();
        if (last != null && last.micros / stepMicros == frame.micros / stepMicros) {
            bytes -= last.bytes;
            // Revisions would never shrink, and are of little use at a low frame rate.
            last.forgetRevisions();
            last.absorb(frame);
        } else {
            frames.add(frame);
        }
        bytes += frames.getLast().bytes;
    }
}
