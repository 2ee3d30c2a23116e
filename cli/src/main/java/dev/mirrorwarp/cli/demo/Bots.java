package dev.mirrorwarp.cli.demo;

import dev.mirrorwarp.cli.local.LocalMesh;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a number of bots playing, dealt out over the mirrors. One thread thinks for all of them. */
final class Bots implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Bots.class);
    private static final long TICK_MILLIS = 50;
    private static final List<String> NAMES =
            List.of("Volt", "Kiwi", "Nova", "Rook", "Fizz", "Echo", "Moth", "Onyx", "Pike", "Wisp");

    private final LocalMesh mesh;
    private final List<Bot> bots = new ArrayList<>();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private volatile int count;

    @SuppressWarnings("FutureReturnValueIgnored") // Ticks end with the executor.
    Bots(LocalMesh mesh) {
        this.mesh = mesh;
        thread.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    int count() {
        return count;
    }

    void setCount(int count) {
        this.count = count;
    }

    @Override
    public synchronized void close() {
        thread.shutdown();
        count = 0;
        tick();
    }

    private synchronized void tick() {
        while (bots.size() > count) {
            bots.remove(bots.size() - 1).close();
        }
        if (bots.size() < count) {
            bots.add(recruit(bots.size()));
        }
        for (int number = 0; number < bots.size(); number++) {
            try {
                if (!bots.get(number).play()) {
                    bots.set(number, recruit(number)).close();
                }
            } catch (RuntimeException e) {
                // An uncaught exception would make the executor stop all bots silently.
                LOG.warn("A bot failed", e);
            }
        }
    }

    private Bot recruit(int number) {
        int series = number / NAMES.size() + 1;
        String name = NAMES.get(number % NAMES.size()) + (series > 1 ? " " + series : "");
        return new Bot(name, mesh.url(number % LocalMesh.NAMES.size()));
    }
}
