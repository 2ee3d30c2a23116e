package dev.mirrorwarp.bench.manyrooms;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.bench.harness.Trial;
import dev.mirrorwarp.bench.players.FixedRatePacer;
import dev.mirrorwarp.core.node.Mirror;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * Wakes rooms at random, each for the first time, while the {@link BackgroundPlay} goes on.
 *
 * <p>The operating system's page cache is warm, given the memory, since the mirror reads its whole world when it starts. With
 * a cold cache, waking would also wait for a few reads from the medium.
 */
public final class SleepingRooms implements Trial {
    static final String HEAP = "heap_mb";
    static final String WAKE_P99 = "wake_p99_ms";

    private static final int WAKES_PER_SECOND = 50;

    /** A room sleeps again after ten seconds. This allows it twice as long. */
    private static final int MAX_AWAKE = BackgroundPlay.ROOMS + 20 * WAKES_PER_SECOND;

    private static final PlayerId VISITOR = new PlayerId("visitor");

    private final SplittableRandom random = new SplittableRandom(1);
    private final BitSet woken = new BitSet();
    private final FarmWorld world;
    private final FarmMirror mirror;
    private final BackgroundPlay play;

    public SleepingRooms(List<String> arguments) {
        world = FarmWorld.of(arguments);
        mirror = new FarmMirror(FarmWorld.MIRROR, world, List.of());
        play = new BackgroundPlay(mirror, world);
    }

    @Override
    public Map<String, Double> round(Duration length) {
        Recorder delaysMicros = new Recorder(3);
        List<CompletableFuture<Boolean>> wakes = new ArrayList<>();
        new FixedRatePacer(WAKES_PER_SECOND)
                .play(length, beat -> wakes.add(mirror.tend(nextSleeper(), VISITOR, 1, delaysMicros)));
        Trial.check(wakes.stream().allMatch(CompletableFuture::join), "a sleeping room refused a command");
        Histogram delays = delaysMicros.getIntervalHistogram();
        Map<String, Double> figures = new HashMap<>(play.take());
        figures.put("wake_median_ms", (double) delays.getValueAtPercentile(50) / 1e3);
        figures.put(WAKE_P99, (double) delays.getValueAtPercentile(99) / 1e3);

        int awake = mirror.ask(Mirror::awakeRoomCount);
        Trial.check(awake >= BackgroundPlay.ROOMS && awake <= MAX_AWAKE, awake + " rooms are awake");
        figures.put("awake_rooms", (double) awake);
        figures.put("rooms", (double) mirror.ask(Mirror::roomCount));
        figures.put(HEAP, FarmMirror.heapMegabytes());
        return figures;
    }

    @Override
    public void finish() {
        play.stop();
        mirror.finish();
    }

    private int nextSleeper() {
        int room = woken.nextClearBit(random.nextInt(world.sleepingRooms()));
        room = room < world.sleepingRooms() ? room : woken.nextClearBit(0);
        woken.set(room);
        return room;
    }
}
