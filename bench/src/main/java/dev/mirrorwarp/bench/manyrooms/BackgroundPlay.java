package dev.mirrorwarp.bench.manyrooms;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.bench.harness.Meter;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.peers.DriverThreads;
import dev.mirrorwarp.bench.players.FixedRatePacer;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** Play in the farms that do not sleep: each gets 20 commands a second, however slowly the mirror answers. */
final class BackgroundPlay {
    static final int ROOMS = 100;
    static final int PER_SECOND = 20 * ROOMS;
    static final String RATE = "play_per_second";

    private final Recorder delaysMicros = new Recorder(3);
    private final AtomicLong unanswered = new AtomicLong();
    private final AtomicLong refused = new AtomicLong();
    private final FarmMirror mirror;
    private final int firstRoom;

    /** New in each trial, since the world remembers the command numbers of earlier players. */
    private final PlayerId player = new PlayerId(UUID.randomUUID().toString());

    private final CompletableFuture<Void> playing;
    private volatile boolean stopping;
    private long number;
    private Meter meter = new Meter();

    BackgroundPlay(FarmMirror mirror, FarmWorld world) {
        this.mirror = mirror;
        firstRoom = world.sleepingRooms();
        playing = CompletableFuture.runAsync(this::play, task -> new Thread(task, "play").start());
    }

    /** The figures since the last call. A delay is from submitting a command until it has run. */
    Map<String, Double> take() {
        Histogram delays = delaysMicros.getIntervalHistogram();
        double seconds = meter.seconds();
        meter = new Meter();
        Trial.check(delays.getTotalCount() > 0, "the play has stopped");
        return Map.of(
                RATE,
                (double) delays.getTotalCount() / seconds,
                "play_refused",
                (double) refused.getAndSet(0),
                "play_p99_ms",
                (double) delays.getValueAtPercentile(99) / 1e3,
                "play_max_ms",
                (double) delays.getMaxValue() / 1e3);
    }

    /** Returns once every command has been answered. */
    void stop() {
        stopping = true;
        playing.join();
        DriverThreads.await(() -> unanswered.get() == 0, "a command was never answered");
    }

    private void play() {
        while (!stopping) {
            new FixedRatePacer(PER_SECOND).play(Duration.ofSeconds(1), beat -> {
                unanswered.incrementAndGet();
                var unused = mirror.tend(firstRoom + beat % ROOMS, player, ++number, delaysMicros)
                        .thenAccept(ran -> {
                            refused.addAndGet(ran ? 0 : 1);
                            unanswered.decrementAndGet();
                        });
            });
        }
    }
}
