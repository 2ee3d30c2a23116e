package dev.mirrorwarp.bench.soak;

import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.bench.players.FixedRatePacer;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Receipt;
import dev.mirrorwarp.wire.client.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Future;

/** Pays one short visit after another with the Java client, each at a random mirror. */
final class Visitor {
    private static final int COMMANDS_PER_SECOND = 3;

    private final List<Integer> ports;
    private final CommandLog commands;
    private final SplittableRandom random;

    /** The credential of the one player who keeps coming back. */
    private String regular = "";

    Visitor(int number, List<Integer> ports, CommandLog commands) {
        this.ports = ports;
        this.commands = commands;
        random = new SplittableRandom(number);
    }

    /** Of ten visits, four are by the returning player and six by new guests. Two of those lose their connection. */
    void visit(String room) throws Exception {
        int port = ports.get(random.nextInt(ports.size()));
        switch (random.nextInt(10)) {
            case 0 -> dropAndResume(port, room);
            case 1 -> vanish(port, room);
            case 2, 3, 4, 5 -> regular = playAndLeave(plan(port, room).token(regular));
            default -> playAndLeave(plan(port, room));
        }
    }

    /** Returns the player's credential. */
    private String playAndLeave(Plan plan) throws Exception {
        try (MirrorClient client = MirrorClient.join(plan)) {
            commands.await(play(client));
            client.leave().get();
            return client.token();
        }
    }

    private void dropAndResume(int port, String room) throws Exception {
        try (TcpRelay line = new TcpRelay(port);
                MirrorClient client = MirrorClient.join(plan(line.port(), room))) {
            commands.await(play(client));
            // These must outlive the connection. Their time is that of reconnecting, so it is left out.
            Future<Receipt> before = commands.sendUntimed(client, new TagGame.Tag());
            line.cut();
            commands.await(List.of(before, commands.sendUntimed(client, new TagGame.Tag())));
            client.leave().get();
        }
    }

    /** A client without a connection cannot say that it leaves, so its seat waits out the grace period. */
    private void vanish(int port, String room) throws Exception {
        try (TcpRelay line = new TcpRelay(port);
                MirrorClient client = MirrorClient.join(plan(line.port(), room))) {
            commands.await(play(client));
            line.cutForGood();
            DriverThreads.await(() -> client.status() == Status.CONNECTING, "a player did not notice a broken line");
        }
    }

    /** A third of the players are on the WebSocket alone. */
    private Plan plan(int port, String room) {
        Plan plan = Plan.at("ws://127.0.0.1:" + port).room(room);
        return random.nextInt(3) == 0 ? plan.withoutDatagrams() : plan;
    }

    private List<Future<Receipt>> play(MirrorClient client) {
        List<Future<Receipt>> receipts = new ArrayList<>();
        FixedRatePacer pacer = new FixedRatePacer(COMMANDS_PER_SECOND);
        pacer.play(Duration.ofMillis(random.nextInt(3_000, 15_000)), beat -> {
            Record command = random.nextInt(10) == 0
                    ? new TagGame.Tag()
                    : new TagGame.Move(random.nextFloat(), random.nextFloat());
            receipts.add(commands.sendTimed(client, command, pacer.dueNanos(beat)));
        });
        return receipts;
    }
}
