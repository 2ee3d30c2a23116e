package dev.mirrorwarp.server.runtime;

import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.store.Disk;
import dev.mirrorwarp.core.store.EffectQueue;
import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.wire.Bytes;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives final effects to the game's {@code onFinal} handlers, one at a time and in the order of history. An effect leaves the
 * disk only once its handlers have returned.
 *
 * <p>An effect whose handler throws or does not return is <em>stuck</em>, and must hold up no room but its own. So the dispatcher
 * reads on, and passes over that room's effects. They stay on disk, and take no memory. Once the stuck one is handled or
 * skipped, it reads again from there.
 *
 * <p>Its own thread makes all decisions, and another calls the handlers. Any thread may use it.
 */
public final class FinalEffectDispatcher {
    /** After this long, a call keeps its thread and the other rooms get a new one. */
    static final Duration CALL_LIMIT = Duration.ofSeconds(5);

    private static final int PAGE_EFFECTS = 256;

    /** A page of slow effects is cut short, so that retries and the operator get their turn. */
    private static final long PAGE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    // Past either, the handlers are down altogether, and all rooms wait.
    private static final int MAX_STUCK_ROOMS = 10_000;
    private static final int MAX_OVERDUE_CALLS = 64;

    final LongAdder handled = new LongAdder();
    final LongAdder failures = new LongAdder();

    private final GameRules rules;
    private final boolean hasHandlers;
    private final Disk disk;
    private final EffectQueue queue;
    private final ThrottledLog log;
    private final Consumer<Throwable> onFailure;
    private final Thread thread = new Thread(this::run, "effects");
    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    private final Map<String, EffectDelivery> stuckByRoom = new ConcurrentHashMap<>();
    private final Queue<EffectDelivery> retries =
            new PriorityQueue<>(Comparator.comparingLong(each -> each.retryNanos));

    /** Where the queue has to be read from, if anywhere. */
    private final AtomicReference<@Nullable Bytes> unread = new AtomicReference<>(Bytes.EMPTY);

    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private ExecutorService caller = newCaller();
    private int overdueCalls;
    private volatile @Nullable EffectDelivery current;
    private volatile boolean closing;
    private volatile boolean abandoned;

    /** {@code onFailure} hears if the queue cannot be read. */
    FinalEffectDispatcher(Game game, Disk disk, ThrottledLog log, Consumer<Throwable> onFailure) {
        // Its own, so that it shares nothing with the mirror's thread.
        rules = new GameRules(game, () -> {
            throw new IllegalStateException("it runs no rule");
        });
        hasHandlers = !rules.game().handlers().isEmpty();
        this.disk = disk;
        this.log = log;
        this.onFailure = onFailure;
        queue = new EffectQueue(disk, rules);
        thread.setDaemon(true);
    }

    /** The disk for the mirror to use. */
    Disk watchedDisk() {
        return new ObservedDisk(disk, this::readFrom);
    }

    /** Call it once the mirror has accepted the disk as its own. Without handlers, what is queued stays for a game with some. */
    void start() {
        if (hasHandlers) {
            thread.start();
        }
    }

    /** The first effect of each room that is stuck, oldest first. */
    public List<Backend.StuckEffect> stuck() {
        return stuckByRoom.values().stream()
                .sorted(Comparator.comparing(each -> each.queued.position()))
                .map(EffectDelivery::describe)
                .toList();
    }

    /** How many effects are stuck, or wait for one that is. */
    long stuckCount() {
        return stuckByRoom.values().stream().mapToLong(EffectDelivery::waiting).sum();
    }

    /** The game time of the oldest effect that has reached a handler and is not done. */
    OptionalLong oldestMicros() {
        return Stream.concat(stuckByRoom.values().stream(), Stream.ofNullable(current))
                .mapToLong(each -> each.effect().id().micros())
                .min();
    }

    /** See {@link Backend#retryEffects}. */
    public CompletableFuture<Void> retry() {
        return onOwnThread(() -> {
            long now = System.nanoTime();
            // They all get one time, so the heap stays in order.
            retries.forEach(each -> each.retryNanos = now);
            stuckByRoom.values().forEach(FinalEffectDispatcher::interrupt);
        });
    }

    /** See {@link Backend#skipEffect}. */
    public CompletableFuture<Void> skip(String id) {
        return onOwnThread(() -> {
            EffectDelivery skipped = stuckByRoom.values().stream()
                    .filter(each -> each.effect().id().toString().equals(id))
                    .findAny()
                    .orElseThrow(() -> new IllegalArgumentException("no effect with that id is stuck on this mirror"));
            log.warn("an operator has skipped " + skipped + ": "
                    + skipped.describe().value());
            interrupt(skipped);
            retries.remove(skipped);
            remove(skipped);
            disk.sync(Disk.Space.EFFECTS);
        });
    }

    /** Gives the handlers some time to finish the queue, then interrupts them. What is left stays on disk. */
    void close(Duration patience) {
        closing = true;
        wake();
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
            while (!abandoned) {
                boolean last = closing;
                boolean busy = retryOne();
                busy |= readPage();
                if (last && !busy) {
                    return;
                }
                for (Runnable task = tasks.poll(busy ? 0 : idleNanos(), TimeUnit.NANOSECONDS);
                        task != null;
                        task = tasks.poll()) {
                    task.run();
                }
            }
        } catch (Throwable e) {
            if (!abandoned) {
                onFailure.accept(e);
            }
        } finally {
            caller.shutdownNow();
            stuckByRoom.values().forEach(FinalEffectDispatcher::interrupt);
            ended.completeExceptionally(new IllegalStateException("the mirror has stopped"));
        }
    }

    private long idleNanos() {
        return retries.isEmpty() || overdueCalls == MAX_OVERDUE_CALLS
                ? Long.MAX_VALUE
                : retries.element().retryNanos - System.nanoTime();
    }

    private boolean retryOne() throws InterruptedException, ExecutionException {
        if (idleNanos() > 0) {
            return false;
        }
        attempt(retries.remove());
        return true;
    }

    /** No room is freed in the middle of a page, or its later effects would overtake those that were passed over. */
    private boolean readPage() throws InterruptedException, ExecutionException {
        Bytes from = isSaturated() ? null : unread.getAndSet(null);
        List<EffectQueue.Queued> page = from == null ? List.of() : queue.readFrom(from, PAGE_EFFECTS);
        long start = System.nanoTime();
        for (int i = 0; i < page.size(); i++) {
            EffectQueue.Queued next = page.get(i);
            EffectDelivery ahead = stuckByRoom.get(next.effect().room());
            if (ahead == null) {
                attempt(new EffectDelivery(next, rules.handlersOf(next.effect())));
            } else {
                ahead.holdBack(next.position());
            }
            if (i == page.size() - 1 || abandoned || isSaturated() || System.nanoTime() - start > PAGE_NANOS) {
                readFrom(next.next());
                return true;
            }
        }
        return false;
    }

    private boolean isSaturated() {
        return stuckByRoom.size() == MAX_STUCK_ROOMS || overdueCalls == MAX_OVERDUE_CALLS;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A call never fails: it returns what was thrown.
    private void attempt(EffectDelivery delivery) throws InterruptedException, ExecutionException {
        current = delivery;
        CompletableFuture<Optional<Throwable>> call = CompletableFuture.supplyAsync(delivery::call, caller);
        try {
            finish(delivery, call.get(CALL_LIMIT.toMillis(), TimeUnit.MILLISECONDS));
        } catch (TimeoutException e) {
            String cause = "it has not returned in " + CALL_LIMIT.toSeconds() + " seconds";
            TimeoutException overdue = new TimeoutException(cause);
            overdue.setStackTrace(delivery.stackTrace());
            log.warn("an onFinal handler holds up its room: " + delivery, overdue);
            markStuck(delivery, cause);
            delivery.overdueOn = caller;
            caller.shutdown();
            caller = newCaller();
            overdueCalls++;
            call.thenAccept(failure -> tasks.add(() -> finishOverdue(delivery, failure)));
        } finally {
            current = null;
        }
    }

    private void finishOverdue(EffectDelivery delivery, Optional<Throwable> failure) {
        overdueCalls--;
        delivery.overdueOn = null;
        boolean skipped = !delivery.equals(stuckByRoom.get(delivery.effect().room()));
        if (!skipped) {
            finish(delivery, failure);
        }
    }

    private void finish(EffectDelivery delivery, Optional<Throwable> failure) {
        if (failure.isEmpty()) {
            remove(delivery);
            handled.increment();
            return;
        }
        log.warn("onFinal failed for " + delivery + ", and will be tried again", failure.get());
        failures.increment();
        markStuck(delivery, failure.get().toString());
        delivery.backOff(System.nanoTime());
        retries.add(delivery);
    }

    private void markStuck(EffectDelivery delivery, String cause) {
        delivery.blame(cause);
        stuckByRoom.put(delivery.effect().room(), delivery);
    }

    private void remove(EffectDelivery delivery) {
        queue.remove(delivery.queued);
        if (stuckByRoom.remove(delivery.effect().room(), delivery)) {
            readFrom(delivery.resumeFrom());
        }
    }

    private void readFrom(Bytes position) {
        if (unread.getAndUpdate(old -> old == null || position.compareTo(old) < 0 ? position : old) == null) {
            wake();
        }
    }

    private void wake() {
        tasks.add(() -> {});
    }

    private CompletableFuture<Void> onOwnThread(Runnable task) {
        // Without handlers there is no thread, and nothing is stuck.
        Executor executor = hasHandlers ? tasks::add : Runnable::run;
        return CompletableFuture.runAsync(task, executor).acceptEitherAsync(ended, done -> {});
    }

    private static void interrupt(EffectDelivery delivery) {
        if (delivery.overdueOn != null) {
            delivery.overdueOn.shutdownNow();
        }
    }

    private static ExecutorService newCaller() {
        return Executors.newSingleThreadExecutor(new DefaultThreadFactory("on-final", true));
    }
}
