package dev.mirrorwarp.core.room;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What a room is told at the start of a turn. It has no clock of its own.
 *
 * @param timerMicros timers up to this game time are due
 * @param arrivedMicros every command before this time is with the room, or in {@code mail}
 * @param finalCut the mirror's last final cut
 * @param mail what has come for the room since its last turn, in order
 * @param mayStamp false while the room's own commands have to wait for the other mirrors to catch up
 * @param refreshView whether to bring the view up to date at the end, for an update to the room's players
 * @param maxBytes the memory that the room's rows may take before it is refused growth
 * @param minDelayMicros what its timers are to be slowed to, since the mirror has too many; or 0
 * @param peers the other active mirrors
 */
public record TurnInput(
        long timerMicros,
        long arrivedMicros,
        long finalCut,
        List<Consumer<Room>> mail,
        boolean mayStamp,
        boolean refreshView,
        long maxBytes,
        long minDelayMicros,
        Set<String> peers) {
    /** A mirror slows all timers while rooms wait this long for their turns. */
    public static final long CROWDED_WAIT_MICROS = 100_000;

    /** For a room that has yet to be loaded. */
    public static final TurnInput LOADING =
            new TurnInput(0, 0, 0, List.of(), false, false, Long.MAX_VALUE, 0, Set.of());
}
