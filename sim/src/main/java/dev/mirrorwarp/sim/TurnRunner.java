package dev.mirrorwarp.sim;

import dev.mirrorwarp.core.room.RoomTurn;
import java.util.function.IntConsumer;

/** Decides where and when a simulated mirror's rooms take their turns. */
public interface TurnRunner {
    /** At once, and to the end. */
    TurnRunner DIRECT = (turn, work) -> work.accept(Integer.MAX_VALUE);

    /**
     * Sees a turn through, now or later.
     *
     * @param work takes the most steps to do, and ends the turn. To call it later, use {@link SimulatedMirror#serve}
     */
    void run(RoomTurn turn, IntConsumer work);
}
