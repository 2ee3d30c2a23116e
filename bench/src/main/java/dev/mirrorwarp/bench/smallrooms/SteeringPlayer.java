package dev.mirrorwarp.bench.smallrooms;

import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.players.LightSocket;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.io.IOException;

/** A minimal player of {@link WalkGame}. Like the real clients, it addresses inputs to ticks, and pings once a second. */
final class SteeringPlayer {
    private static final Codec<WalkGame.Stick> CODEC = Codec.of(WalkGame.Stick.class);
    private static final long TICK_MICROS = 1_000_000 / WalkGame.STEPS_PER_SECOND;

    /** For the way to the home, and the input delay, on loopback. */
    private static final long LEAD_MICROS = 10_000;

    private static final int JOIN_ATTEMPTS = 30;
    private static final long RETRY_MILLIS = 1_000;

    private final LightSocket socket;
    private final GameClock clock;
    private long lastTick;
    private long inputs;

    private SteeringPlayer(LightSocket socket, GameClock clock) {
        this.socket = socket;
        this.clock = clock;
    }

    /** Waits for a seat. Like the real clients, it tries again while the mesh says that it is unavailable. */
    static SteeringPlayer join(int port, String room, GameClock clock) throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            SteeringPlayer player = new SteeringPlayer(new LightSocket(port, "/play", RoomHost.BUFFER_BYTES), clock);
            player.send(new ClientMessage.Join("", room, ClientMessage.Mode.JOIN_OR_CREATE, 0, 0, null));
            ServerMessage answer = ServerMessage.decode(Bytes.copyOf(player.socket.awaitFirst()));
            if (answer instanceof ServerMessage.Welcome welcome) {
                clock.heard(welcome.gameMicros());
                return player;
            }
            player.socket.close();
            Trial.check(
                    answer instanceof ServerMessage.Closed closed
                            && closed.reason() == Farewell.UNAVAILABLE
                            && attempt < JOIN_ATTEMPTS,
                    "a player was turned away: " + answer);
            Thread.sleep(RETRY_MILLIS);
        }
    }

    void steer(int heading) {
        long nowMicros = clock.micros();
        lastTick = Math.max(lastTick, (nowMicros + LEAD_MICROS) / TICK_MICROS) + 1;
        send(new ClientMessage.Input(lastTick, CODEC.encode(new WalkGame.Stick(heading))));
        if (++inputs % SmallRoomsTrial.INPUTS_PER_SECOND == 0) {
            send(new ClientMessage.Ping(nowMicros));
        }
    }

    LightSocket socket() {
        return socket;
    }

    private void send(ClientMessage message) {
        socket.send(message.encode().toArray());
    }
}
