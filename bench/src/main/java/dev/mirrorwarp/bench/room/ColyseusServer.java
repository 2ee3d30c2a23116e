package dev.mirrorwarp.bench.room;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.bench.colyseus.ColyseusPlayer;
import dev.mirrorwarp.bench.colyseus.ColyseusScripts;
import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.players.LightSocket;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The room of {@code bench/colyseus/field.js}. */
final class ColyseusServer implements ServerUnderTest {
    private static final JsonMapper JSON = new JsonMapper();

    // From Colyseus's protocol.
    private static final byte ROOM_DATA_BYTES = 17;

    private static final byte MOVE = 0;

    private final ChildProcess server = ColyseusScripts.start("field.js", RoomTrial.UPDATES_PER_SECOND);
    private final int port = Integer.parseInt(server.greeting());
    private @Nullable String roomId;
    private @Nullable ChildProcess witness;

    ColyseusServer() throws IOException {}

    @Override
    public ChildProcess server() {
        return server;
    }

    @Override
    public Seat join() throws IOException {
        LightSocket socket = roomId == null
                ? createRoom()
                : ColyseusPlayer.inRoom(port, roomId, LightSocket.LARGE_BUFFER_BYTES)
                        .socket();
        return new Seat(socket, position -> socket.send(moveTo(position)));
    }

    @Override
    public List<Position> witnessed() throws IOException {
        return List.of(JSON.readValue(requireNonNull(witness).ask(), Position[].class));
    }

    @Override
    public void close() throws IOException, InterruptedException {
        requireNonNull(witness).stop();
        server.stop();
    }

    private LightSocket createRoom() throws IOException {
        ColyseusPlayer first = ColyseusPlayer.inNewRoom(port, LightSocket.LARGE_BUFFER_BYTES);
        roomId = first.roomId();
        witness = ColyseusScripts.start("witness.js", port, first.roomId());
        return first.socket();
    }

    private static byte[] moveTo(Position position) {
        return ByteBuffer.allocate(2 + 2 * Float.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(ROOM_DATA_BYTES)
                .put(MOVE)
                .putFloat(position.x())
                .putFloat(position.y())
                .array();
    }
}
