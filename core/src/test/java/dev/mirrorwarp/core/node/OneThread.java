package dev.mirrorwarp.core.node;

import dev.mirrorwarp.core.node.scheduling.Shard;
import dev.mirrorwarp.core.room.RoomTurn;

/** Drives a mirror and its rooms on the calling thread. */
public final class OneThread {
    private OneThread() {}

    /** Works until there is nothing left to do. */
    public static void work(Mirror mirror, long nowMicros) {
        while (mirror.work(nowMicros)) {
            for (Shard shard : mirror.shards()) {
                for (RoomTurn turn = shard.poll(); turn != null; turn = shard.poll()) {
                    while (turn.step(0)) {}
                    turn.finish(0);
                }
            }
        }
    }
}
