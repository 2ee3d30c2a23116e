package dev.mirrorwarp.bench.smallrooms;

import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.players.LightSocket;
import java.io.IOException;
import java.util.List;
import java.util.function.IntConsumer;

/** A system that hosts the rooms, in processes of its own. */
interface RoomHost {
    int PLAYERS_PER_ROOM = 8;

    /** For a player's socket. It holds some seconds of updates. */
    int BUFFER_BYTES = 16 << 10;

    /**
     * A light player.
     *
     * @param steer sends a heading
     */
    record Seat(LightSocket socket, IntConsumer steer) {}

    /** Each answers a line with its {@link Work}. */
    List<ChildProcess> processes();

    /** Makes a room and seats its players. Several threads call it at once, for different rooms. */
    List<Seat> fill(int room) throws IOException, InterruptedException;

    /** The rows that the product's real client sees in room 0. The first call has it join, as a player who stands still. */
    List<WalkGame.Walker> witnessed() throws Exception;

    void close() throws Exception;
}
