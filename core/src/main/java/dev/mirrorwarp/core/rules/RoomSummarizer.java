package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.RoomSummary;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.RowHasher;
import dev.mirrorwarp.core.event.Value;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps up a room's {@link RoomSummary} as its rows change. */
public final class RoomSummarizer {

    // A slow machine loads this much in the time of one cut.
    private static final long ROWS_PER_CUT = 8_192;
    private static final long BYTES_PER_CUT = 4 << 20;

    private final String room;
    private final RowHasher hasher = new RowHasher();

    /** How many timers are due in each cut. */
    private final NavigableMap<Long, Integer> timersByCut = new TreeMap<>();

    private long hash;
    private long rows;
    private long bytes;
    private int seats;
    private int connected;
    private boolean exists;
    private boolean quarantined;

    public RoomSummarizer(String room) {
        this.room = room;
    }

    public void replace(Key key, @Nullable Value before, @Nullable Value after) {
        hash += hasher.hash(room, key, after) - hasher.hash(room, key, before);
        rows += Boolean.compare(after != null, before != null);
        bytes += Row.bytes(key, after) - Row.bytes(key, before);
        switch (key.table()) {
            case Key.TIMERS -> {
                countTimer(before, -1);
                countTimer(after, 1);
            }
            case Key.SEATS -> {
                countSeat(before, -1);
                countSeat(after, 1);
            }
            case Key.OCCUPANCY -> exists = after != null;
            case Key.HEALTH -> quarantined = RoomHealth.of(after).isQuarantined();
            default -> {}
        }
    }

    public RoomSummary summary() {
        // Every mirror has to find the players whose home has gone, and the numbered room that a player is in.
        boolean occupied = connected > 0 || (seats > 0 && !quarantined && RoomLifecycle.isNumbered(room));
        long nextTimer = timersByCut.isEmpty() ? RoomSummary.NEVER : timersByCut.firstKey();
        return new RoomSummary(
                hash, occupied ? 0 : nextTimer, rows / ROWS_PER_CUT + bytes / BYTES_PER_CUT, exists, quarantined);
    }

    private void countTimer(@Nullable Value timer, int change) {
        if (timer != null) {
            timersByCut.merge(
                    TimerRow.dueOf(timer).cut(), change, (count, more) -> count + more == 0 ? null : count + more);
        }
    }

    private void countSeat(@Nullable Value seat, int change) {
        if (seat != null) {
            seats += change;
            connected += RoomLifecycle.isAway(seat) ? 0 : change;
        }
    }
}
