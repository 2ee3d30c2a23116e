package dev.mirrorwarp.bench.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.harness.TempFolder;
import dev.mirrorwarp.bench.players.FinalCommands;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.MirrorServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Our server, as a {@link ChildProcess}. */
public final class RoomServer {
    static final Table<PlayerId, Position> POSITION = Table.of("position", PlayerId.class, Position.class);

    private static final Game GAME = Game.builder("field")
            .show(POSITION, Audience.room())
            .command(Position.class, (position, world) -> world.put(POSITION, world.player(), position))
            .build();

    private RoomServer() {}

    public static void main(String[] arguments) throws IOException {
        FinalCommands moves = new FinalCommands();
        try (TempFolder temp = new TempFolder();
                MirrorServer server = MirrorServer.builder(GAME)
                        .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                        .dataDirectory(temp.resolve("data"))
                        .updatesPerSecond(RoomTrial.UPDATES_PER_SECOND)
                        .hooks(new Hooks().listener(moves))
                        .start()) {
            System.out.println(server.address().getPort());
            BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            while (questions.readLine() != null) {
                System.out.println(moves.count());
            }
        }
    }
}
