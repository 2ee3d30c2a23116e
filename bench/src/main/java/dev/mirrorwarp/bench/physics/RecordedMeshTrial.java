package dev.mirrorwarp.bench.physics;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.mesh.DurableMesh;
import dev.mirrorwarp.client.MirrorClient;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.football.Driver;
import dev.mirrorwarp.football.Football;
import dev.mirrorwarp.wire.client.Plan;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Bots play football on three whole mirrors. A mirror's processor time is a third of the JVM's, less that of the bots and their clients. */
public final class RecordedMeshTrial implements Trial {
    private static final int MIRRORS = 3;
    private static final String BOTS = "bots";
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final boolean isRecorded;
    private final DurableMesh mesh;
    private final List<MirrorClient> clients = new ArrayList<>();
    private final List<Future<?>> screens = new ArrayList<>();
    private final ScheduledExecutorService frames =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, BOTS));

    /** Its argument says whether the room is recorded. */
    public RecordedMeshTrial(List<String> arguments) throws IOException, InterruptedException {
        isRecorded = Boolean.parseBoolean(arguments.get(0));
        Game game = (isRecorded ? Football.builder().recorded() : Football.builder()).build();
        mesh = new DurableMesh(game, Collections.nCopies(MIRRORS, new Listener() {}), UnaryOperator.identity());
        SplittableRandom random = new SplittableRandom(1);
        for (int number = 0; number < RecordingStudy.PLAYERS; number++) {
            MirrorClient client = MirrorClient.join(
                    Plan.at(mesh.servers().get(number % MIRRORS).pageUrl().toString())
                            .room("match"));
            clients.add(client);
            Driver driver = new Driver(
                    client.player(), number % 2 == 0 ? Driver.Device.KEYBOARD : Driver.Device.GAMEPAD, random.split());
            screens.add(frames.scheduleAtFixedRate(
                    () -> client.setInput(ClientDriving.stickOf(driver, client)),
                    0,
                    random.nextLong(16_700, 17_000),
                    TimeUnit.MICROSECONDS));
        }
    }

    @Override
    public Map<String, Double> round(Duration length) throws InterruptedException {
        Meter meter = new Meter();
        double players = -cpuSeconds(BOTS, "mirrorwarp-client", "mirrorwarp-datagrams", "HttpClient");
        double recorders = -cpuSeconds("recorder");
        Thread.sleep(length.toMillis());
        players += cpuSeconds(BOTS, "mirrorwarp-client", "mirrorwarp-datagrams", "HttpClient");
        recorders += cpuSeconds("recorder");
        Trial.check(screens.stream().noneMatch(Future::isDone), "a bot has stopped playing");
        double percent = 100 / meter.seconds() / MIRRORS;
        return Map.of(
                "mirror_cpu_percent",
                (meter.cpuSeconds() - players) * percent,
                "recorder_thread_cpu_percent",
                recorders * percent);
    }

    @Override
    public void finish() {
        frames.shutdownNow();
        clients.forEach(MirrorClient::close);
        Trial.check(
                mesh.servers().stream()
                        .allMatch(server -> Files.exists(
                                        server.dataDirectory().orElseThrow().resolve("recordings"))
                                == isRecorded),
                "a mirror's recordings are not as asked");
        mesh.close();
    }

    /** Of the threads whose names begin with any of these. */
    private static double cpuSeconds(String... names) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> Stream.of(names).anyMatch(thread.getName()::startsWith))
                .mapToDouble(thread -> (double) THREADS.getThreadCpuTime(thread.getId()) / 1e9)
                .sum();
    }
}
