package dev.mirrorwarp.cli.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a number of bots playing. One thread thinks for all of them. */
final class Bots implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Bots.class);

    private final DemoGame game;
    private final List<Bot> bots = new ArrayList<>();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private volatile int count;

    @SuppressWarnings("FutureReturnValueIgnored") // Ticks end with the executor.
    Bots(DemoGame game) {
        this.game = game;
        thread.scheduleWithFixedDelay(this::tick, game.botFrameMillis(), game.botFrameMillis(), TimeUnit.MILLISECONDS);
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
            bots.add(game.recruit(bots.size()));
        }
        for (int number = 0; number < bots.size(); number++) {
            try {
                if (!bots.get(number).play()) {
                    bots.set(number, game.recruit(number)).close();
                }
            } catch (RuntimeException e) {
                // An uncaught exception would make the executor stop all bots silently.
                LOG.warn("A bot failed", e);
            }
        }
    }
}
