package dev.mirrorwarp.bench.room;

import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.players.LightSocket;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * A server with one room, in a process of its own. It comes with a witness: the product's real client, which decodes
 * every update.
 */
interface ServerUnderTest {
    /** A light player. */
    record Seat(LightSocket socket, Consumer<Position> move) {}

    /** The server's process. It answers each line with the number of moves that it has applied. */
    ChildProcess server();

    Seat join() throws Exception;

    /** The positions that the witness sees now. */
    List<Position> witnessed() throws IOException;

    void close() throws Exception;
}
