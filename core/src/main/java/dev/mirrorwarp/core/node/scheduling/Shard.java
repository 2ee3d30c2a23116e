package dev.mirrorwarp.core.node.scheduling;

import dev.mirrorwarp.core.room.RoomTurn;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A queue of rooms' turns, which one thread at a time works through. A mirror has as many as it has threads for rooms. Which
 * shard runs a room is the mirror's own affair, and may change from turn to turn: it affects no event and no hash.
 */
public final class Shard {
    private final Queue<RoomTurn> waiting = new ArrayDeque<>();

    /** The turns that were put here and are not back yet. Only the mirror's thread uses it. */
    int load;

    /** Takes the next turn, if there is one. Any thread may call it, and must then see the turn through. */
    public synchronized @Nullable RoomTurn poll() {
        return waiting.poll();
    }

    public synchronized boolean hasTurns() {
        return !waiting.isEmpty();
    }

    synchronized void add(RoomTurn turn) {
        waiting.add(turn);
    }

    synchronized void clear() {
        waiting.clear();
    }
}
