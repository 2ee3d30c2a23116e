package dev.mirrorwarp.bench.smallrooms;

import dev.mirrorwarp.bench.harness.ChildProcess;
import dev.mirrorwarp.bench.harness.TrialMain;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.client.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rooms on {@link WalkMirrors}. Every room has players on every mirror, which is the costliest way to seat them. */
final class MirrorwarpHost implements RoomHost {
    private final ChildProcess process;
    private final List<Integer> ports;
    private final GameClock clock = new GameClock();
    private @Nullable MirrorClient witness;

    MirrorwarpHost(int mirrors, List<String> jvmOptions) throws IOException {
        process = new ChildProcess(TrialMain.java(jvmOptions, WalkMirrors.class, List.of(String.valueOf(mirrors))));
        ports = Stream.of(process.greeting().split(" ")).map(Integer::valueOf).toList();
    }

    @Override
    public List<ChildProcess> processes() {
        return List.of(process);
    }

    @Override
    public List<Seat> fill(int room) throws IOException, InterruptedException {
        List<Seat> seats = new ArrayList<>();
        while (seats.size() < PLAYERS_PER_ROOM) {
            int port = ports.get((room + seats.size()) % ports.size());
            SteeringPlayer player = SteeringPlayer.join(port, nameOf(room), clock);
            seats.add(new Seat(player.socket(), player::steer));
        }
        return seats;
    }

    @Override
    public List<WalkGame.Walker> witnessed() throws Exception {
        if (witness == null) {
            witness = MirrorClient.join(
                    Plan.at("ws://127.0.0.1:" + ports.get(0)).room(nameOf(0)).withoutDatagrams());
        }
        return List.copyOf(witness.scan(WalkGame.WALKERS).values());
    }

    @Override
    public void close() throws IOException, InterruptedException {
        if (witness != null) {
            witness.close();
        }
        process.stop();
    }

    private static String nameOf(int room) {
        return "walk-" + room;
    }
}
