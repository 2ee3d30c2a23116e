package dev.mirrorwarp.bench.lastmile;

import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.physics.ClientDriving;
import dev.mirrorwarp.bench.physics.InputTimer;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.football.Driver;
import dev.mirrorwarp.football.Football;
import dev.mirrorwarp.football.Stick;
import dev.mirrorwarp.server.MirrorServer;
import dev.mirrorwarp.sim.Route;
import dev.mirrorwarp.wire.client.Plan;
import dev.mirrorwarp.wire.client.Status;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Eight bots with the Java client play football on one mirror, over a round trip of 50 ms that loses 2% of the packets each way. */
public final class LastMileTrial implements Trial {
    private static final int PLAYERS = 8;
    private static final Route ROUTE = Route.ofMicros(25_000).withLoss(0.02);

    private record Bot(MirrorClient client, Driver driver, InputTimer timer) {
        void play() {
            Stick stick = ClientDriving.stickOf(driver, client);
            if (timer.press(stick)) {
                client.setInput(stick);
            }
        }
    }

    private final LossyLine line = new LossyLine(ROUTE);
    private final MirrorServer server;
    private final List<Bot> bots = new ArrayList<>();
    private final List<Future<?>> screens = new ArrayList<>();
    private final ScheduledExecutorService frames = Executors.newSingleThreadScheduledExecutor();

    /** Its argument says whether the clients use datagrams. */
    public LastMileTrial(List<String> arguments) throws IOException, InterruptedException {
        server = MirrorServer.builder(Football.game())
                .inMemory()
                .listen(new InetSocketAddress(LossyLine.NEAR, 0))
                .meshSecret(UUID.randomUUID().toString())
                .guests(true)
                .start();
        SplittableRandom random = new SplittableRandom(1);
        while (bots.size() < PLAYERS) {
            Plan plan = Plan.at("ws://" + LossyLine.FAR + ":" + server.address().getPort());
            Bot bot = join(Boolean.parseBoolean(arguments.get(0)) ? plan : plan.withoutDatagrams(), random.split());
            bots.add(bot);
            // No screen is in step with the game's ticks.
            screens.add(
                    frames.scheduleAtFixedRate(bot::play, 0, random.nextLong(16_700, 17_000), TimeUnit.MICROSECONDS));
        }
        line.startLosing();
    }

    @Override
    public Map<String, Double> round(Duration length) throws InterruptedException {
        bots.forEach(bot -> bot.timer.takeMillis());
        long bytesBefore = line.bytesFrom(server.address().getPort());
        Thread.sleep(length.toMillis());
        List<Double> millis = bots.stream()
                .flatMap(bot -> bot.timer.takeMillis().stream())
                .sorted()
                .toList();
        Trial.check(
                screens.stream().noneMatch(Future::isDone)
                        && bots.stream().allMatch(bot -> bot.client.status() == Status.PLAYING),
                "a bot has stopped playing");
        double kilobytes = (double) (line.bytesFrom(server.address().getPort()) - bytesBefore) / 1_000;
        return Map.of(
                "inputs",
                (double) millis.size(),
                "input_median_ms",
                millis.get(millis.size() / 2),
                "input_p99_ms",
                millis.get(millis.size() * 99 / 100),
                "client_ip_kilobytes_per_second",
                kilobytes / PLAYERS / ((double) length.toMillis() / 1_000),
                "clients_on_datagrams",
                (double) bots.stream().filter(bot -> bot.client.usesDatagrams()).count(),
                "lost_percent",
                100 * line.lostShare());
    }

    @Override
    public void finish() {
        frames.shutdownNow();
        bots.forEach(bot -> bot.client.close());
        server.close();
        line.close();
    }

    private Bot join(Plan plan, SplittableRandom random) throws IOException, InterruptedException {
        InputTimer timer = new InputTimer(System::nanoTime);
        CompletableFuture<MirrorClient> joined = new CompletableFuture<>();
        MirrorClient client = MirrorClient.join(plan.onUpdate(() -> {
            if (joined.isDone()) {
                timer.see(joined.join().get(Football.STICKS, joined.join().player()));
            }
        }));
        joined.complete(client);
        return new Bot(
                client,
                new Driver(
                        client.player(), bots.size() % 2 == 0 ? Driver.Device.KEYBOARD : Driver.Device.GAMEPAD, random),
                timer);
    }
}
