package dev.mirrorwarp.bench.room;

import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.harness.TrialMain;
import dev.mirrorwarp.bench.players.LightPlayer;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.Codec;
import dev.mirrorwarp.wire.client.Plan;
import java.io.IOException;
import java.util.List;

/** One durable mirror. A move counts as applied once it is final. */
final class MirrorwarpServer implements ServerUnderTest {
    private static final Codec<Position> CODEC = Codec.of(Position.class);

    private final ChildProcess server;
    private final int port;
    private final MirrorClient witness;

    MirrorwarpServer(List<String> jvmOptions) throws Exception {
        server = new ChildProcess(TrialMain.java(jvmOptions, RoomServer.class, List.of()));
        port = Integer.parseInt(server.greeting());
        // On the WebSocket like all players here, the peer's too.
        witness = MirrorClient.join(
                Plan.at("ws://127.0.0.1:" + port).room(LightPlayer.ROOM).withoutDatagrams());
    }

    @Override
    public ChildProcess server() {
        return server;
    }

    @Override
    public Seat join() throws IOException {
        LightPlayer guest = new LightPlayer(port);
        guest.awaitSeat();
        return new Seat(guest.socket(), position -> guest.command(CODEC.encode(position)));
    }

    @Override
    public List<Position> witnessed() {
        return List.copyOf(witness.scan(RoomServer.POSITION).values());
    }

    @Override
    public void close() throws Exception {
        witness.close();
        server.stop();
    }
}
