package dev.mirrorwarp.bench.manyrooms;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.TempFolder;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.mesh.FinalCounter;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.core.event.Verdict;
import dev.mirrorwarp.core.node.Command;
import dev.mirrorwarp.core.node.Mirror;
import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.server.MirrorServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** One durable mirror on a given number of threads, whose rooms always have costly commands waiting. */
public final class CostlyRooms implements Trial {
    static final String FINAL = "final_per_second";

    private static final int ROOMS = 64;

    /** About 0.4 ms. Each step needs the one before, and the last is stored, so the compiler can drop none. */
    private static final int STEPS = 320_000;

    /** For each room. That is 0.2 s of work for one thread: no thread runs dry, and no command waits until it is refused. */
    private static final int IN_FLIGHT = 8;

    private static final long REFILL_MILLIS = 10;
    private static final PlayerId PLAYER = new PlayerId("miller");

    record Grind(long input) {}

    private static final Table<PlayerId, Long> DIGEST =
            Table.of("digest", PlayerId.class, Long.class).orElse(0L);
    private static final Game GAME = Game.builder("mill")
            .table(DIGEST)
            .command(
                    Grind.class,
                    (grind, world) ->
                            world.put(DIGEST, world.player(), mix(world.get(DIGEST, world.player()), grind.input)))
            .build();

    /** One room's commands. Only the mirror's thread changes it. */
    private static final class RoomLoad {
        final String room;
        long sent;
        long ran;

        RoomLoad(int number) {
            room = "mill-" + number;
        }

        void refill(Mirror mirror, long nowMicros) {
            while (sent - ran < IN_FLIGHT) {
                Command command = new Command(room, PLAYER, sent + 1, new Grind(sent + 1));
                if (mirror.submit(command, verdict -> ran++, nowMicros) != Verdict.ACCEPTED) {
                    return;
                }
                sent++;
            }
        }
    }

    private final TempFolder temp = new TempFolder();
    private final FinalCounter finals = new FinalCounter();
    private final List<RoomLoad> loads =
            IntStream.range(0, ROOMS).mapToObj(RoomLoad::new).toList();
    private final MirrorServer server;
    private final Future<?> refilling;

    public CostlyRooms(List<String> arguments) throws IOException {
        server = MirrorServer.builder(GAME)
                .port(0)
                .threads(Integer.parseInt(arguments.get(0)))
                .dataDirectory(temp.resolve("data"))
                .hooks(new Hooks().listener(finals))
                .start();
        refilling = server.engine()
                .loop()
                .scheduleWithFixedDelay(
                        () -> server.engine()
                                .step((mirror, nowMicros) -> loads.forEach(load -> load.refill(mirror, nowMicros))),
                        0,
                        REFILL_MILLIS,
                        TimeUnit.MILLISECONDS);
        DriverThreads.await(() -> finals.mark().events() > 0, "nothing became final");
    }

    @Override
    public Map<String, Double> round(Duration length) throws InterruptedException {
        FinalCounter.Mark before = finals.mark();
        Meter meter = new Meter();
        Thread.sleep(length.toMillis());
        double cores = meter.cpuSeconds() / meter.seconds();
        FinalCounter.Mark after = finals.mark();
        Trial.check(after.events() > before.events(), "nothing became final");
        // Events become final a cut at a time, so the interval is measured from one final cut to another.
        double perSecond =
                1e9 * (double) (after.events() - before.events()) / (double) (after.nanos() - before.nanos());
        return Map.of(FINAL, perSecond, "cores", cores, "cpu_micros_per_event", 1e6 * cores / perSecond);
    }

    @Override
    public void finish() {
        refilling.cancel(false);
        long sent = server.engine()
                .call(mirror -> loads.stream().mapToLong(load -> load.sent).sum())
                .join();
        DriverThreads.await(() -> finals.mark().events() == sent, "the mirror lost events");

        // One room only: to check all would take as long as the trial did.
        RoomLoad sample = loads.get(0);
        long expected = 0;
        for (long input = 1; input <= sample.sent; input++) {
            expected = mix(expected, input);
        }
        long stored = server.backend()
                .read(sample.room, state -> state.get(DIGEST, PLAYER))
                .join();
        Trial.check(stored == expected, "a room did not run each of its commands once, in order");
        server.kill();
        temp.close();
    }

    private static long mix(long digest, long input) {
        long mixed = digest + input;
        for (int step = 0; step < STEPS; step++) {
            mixed = (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L + step;
        }
        return mixed;
    }
}
