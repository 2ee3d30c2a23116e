package dev.mirrorwarp.bench.smallrooms;

import dev.mirrorwarp.bench.colyseus.ColyseusPlayer;
import dev.mirrorwarp.bench.colyseus.ColyseusScripts;
import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.players.LightSocket;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * The rooms of {@code bench/colyseus/walk.js}, shared among one process for each core. Players go straight to their
 * room's process, so Colyseus is spared the Redis through which its processes would find rooms.
 */
final class ColyseusHost implements RoomHost {
    private static final JsonMapper JSON = new JsonMapper();

    // From Colyseus's protocol: an input, and the operation that sets a schema's first field.
    private static final byte ROOM_INPUT_RELIABLE = 19;
    private static final byte SET_FIRST_FIELD = (byte) 0x80;

    private final List<ChildProcess> processes = new ArrayList<>();
    private final String[] roomIds;
    private @Nullable ChildProcess witness;

    ColyseusHost(int rooms) throws IOException {
        roomIds = new String[rooms];
        int count = Math.min(rooms, Runtime.getRuntime().availableProcessors());
        while (processes.size() < count) {
            long share = IntStream.range(0, rooms)
                    .filter(room -> room % count == processes.size())
                    .count();
            processes.add(ColyseusScripts.start("walk.js", WalkGame.STEPS_PER_SECOND, share * PLAYERS_PER_ROOM));
        }
    }

    @Override
    public List<ChildProcess> processes() {
        return processes;
    }

    @Override
    public List<Seat> fill(int room) throws IOException {
        ColyseusPlayer first = ColyseusPlayer.inNewRoom(portOf(room), BUFFER_BYTES);
        roomIds[room] = first.roomId();
        List<Seat> seats = new ArrayList<>(List.of(seatOf(first)));
        while (seats.size() < PLAYERS_PER_ROOM) {
            seats.add(seatOf(ColyseusPlayer.inRoom(portOf(room), first.roomId(), BUFFER_BYTES)));
        }
        return seats;
    }

    @Override
    public List<WalkGame.Walker> witnessed() throws IOException {
        if (witness == null) {
            witness = ColyseusScripts.start("witness.js", portOf(0), roomIds[0]);
        }
        return List.of(JSON.readValue(witness.ask(), WalkGame.Walker[].class));
    }

    @Override
    public void close() throws IOException, InterruptedException {
        if (witness != null) {
            witness.stop();
        }
        for (ChildProcess process : processes) {
            process.stop();
        }
    }

    private int portOf(int room) {
        return Integer.parseInt(processes.get(room % processes.size()).greeting());
    }

    private static Seat seatOf(ColyseusPlayer player) {
        LightSocket socket = player.socket();
        return new Seat(
                socket, heading -> socket.send(new byte[] {ROOM_INPUT_RELIABLE, SET_FIRST_FIELD, (byte) heading}));
    }
}
