package dev.mirrorwarp.server.runtime;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.EffectQueue;
import dev.mirrorwarp.wire.Bytes;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives final effects to the game's {@code onFinal} handlers, on a thread of its own. An effect leaves the disk only once its
 * handlers have returned, and none is handled before those ahead of it.
 */
final class FinalEffectDispatcher {
    private static final int PAGE_EFFECTS = 256;
    private static final long MIN_BACK_OFF_MILLIS = 100;
    private static final long MAX_BACK_OFF_MILLIS = 30_000;
    private static final long SLOW_SECONDS = 30;

    private final GameRules rules;
    private final Disk disk;
    private final EffectQueue queue;
    private final ThrottledLog log;
    private final Consumer<Throwable> onFailure;
    private final Thread thread = new Thread(this::run, "on-final");
    private final Semaphore news = new Semaphore(0);
    private final CountDownLatch closing = new CountDownLatch(1);
    private volatile boolean abandoned;
    private volatile @Nullable Call call;

    private record Call(String what, long sinceNanos) {}

    /** {@code onFailure} hears if the queue cannot be read. */
    FinalEffectDispatcher(Game game, Disk disk, ThrottledLog log, Consumer<Throwable> onFailure) {
        // Its own, so that it shares nothing with the mirror's thread.
        rules = new GameRules(game, () -> {
            throw new IllegalStateException("it runs no rule");
        });
        this.disk = disk;
        this.log = log;
        this.onFailure = onFailure;
        queue = new EffectQueue(disk, rules);
        thread.setDaemon(true);
    }

    /** The disk for the mirror to use. An effect that is queued there, from a final cut or a donor, wakes the thread. */
    Disk watchedDisk() {
        return new Disk() {
            @Override
            public long write(List<Write> batch) {
                long number = disk.write(batch);
                if (news.availablePermits() == 0
                        && batch.stream().anyMatch(write -> write instanceof Put put && put.space() == Space.EFFECTS)) {
                    news.release();
                }
                return number;
            }

            @Override
            public List<Item> read(Space space, Bytes from, @Nullable Bytes before, int limit) {
                return disk.read(space, from, before, limit);
            }

            @Override
            public void sync(Space space) {
                disk.sync(space);
            }

            @Override
            public long durable() {
                return disk.durable();
            }

            @Override
            public void sync() {
                disk.sync();
            }
        };
    }

    /** Call it once the mirror has accepted the disk as its own. Without handlers, what is queued stays for a game with some. */
    void start() {
        if (!rules.game().handlers().isEmpty()) {
            thread.start();
        }
    }

    /** Logs a handler that holds up the queue without failing. */
    void warnIfStuck() {
        Call current = call;
        if (current != null && System.nanoTime() - current.sinceNanos > TimeUnit.SECONDS.toNanos(SLOW_SECONDS)) {
            log.warn("an onFinal handler has not returned in " + SLOW_SECONDS + " seconds", current.what);
        }
    }

    /** Gives the handlers some time to finish the queue, then interrupts them. What is left stays on disk. */
    void close(Duration patience) {
        closing.countDown();
        news.release();
        try {
            TimeUnit.MILLISECONDS.timedJoin(thread, patience.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        abandoned = true;
        thread.interrupt();
    }

    private void run() {
        try {
            while (true) {
                boolean last = closing.getCount() == 0;
                List<EffectQueue.Queued> page = queue.peek(PAGE_EFFECTS);
                for (EffectQueue.Queued queued : page) {
                    for (Definition.Handler<?> handler : rules.game().handlers()) {
                        if (!deliver(queued.effect(), handler)) {
                            return;
                        }
                    }
                    queue.remove(queued);
                }
                if (page.isEmpty()) {
                    if (last) {
                        return;
                    }
                    news.acquire();
                }
            }
        } catch (Throwable e) {
            if (!abandoned) {
                onFailure.accept(e);
            }
        }
    }

    /** Tries until the handler returns. Returns false if the server stops first. */
    private boolean deliver(EmittedEffect effect, Definition.Handler<?> handler) throws InterruptedException {
        String what = effect.value().getClass().getSimpleName() + " " + effect.id();
        for (long waitMillis = MIN_BACK_OFF_MILLIS;
                !abandoned;
                waitMillis = Math.min(MAX_BACK_OFF_MILLIS, 2 * waitMillis)) {
            call = new Call(what, System.nanoTime());
            try {
                handler.handle(effect.value(), effect.id(), effect.room());
                return true;
            } catch (Throwable e) {
                // Even an Error leaves the world sound: a handler cannot touch it.
                if (!abandoned) {
                    log.warn("onFinal failed for " + what + ", and will be tried again", e);
                }
            } finally {
                call = null;
                // A handler may have set the flag to pass on an interruption of its own.
                Thread.interrupted();
            }
            if (closing.await(waitMillis, TimeUnit.MILLISECONDS)) {
                break;
            }
        }
        return false;
    }
}
