package dev.mirrorwarp.server.runtime;

import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.store.EffectQueue;
import dev.mirrorwarp.server.Backend;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One final effect on its way through the game's handlers. One thread at a time calls them, and any may ask how it stands. */
final class EffectDelivery {
    private static final long MIN_BACK_OFF_MILLIS = 100;
    private static final long MAX_BACK_OFF_MILLIS = 30_000;
    private static final int MAX_TEXT_LENGTH = 400;

    final EffectQueue.Queued queued;

    /** The thread of a call that is overdue. */
    @Nullable
    ExecutorService overdueOn;

    long retryNanos;

    private final Queue<Definition.Handler<?>> handlers;
    private long backOffMillis = MIN_BACK_OFF_MILLIS;
    private Bytes resumeFrom;
    private Bytes lastBehind;
    private volatile String cause = "";
    private volatile @Nullable Thread calledOn;
    private final AtomicLong tries = new AtomicLong();
    private final AtomicLong waiting = new AtomicLong(1);

    EffectDelivery(EffectQueue.Queued queued, List<Definition.Handler<?>> handlers) {
        this.queued = queued;
        this.handlers = new ArrayDeque<>(handlers);
        resumeFrom = queued.position();
        lastBehind = queued.position();
    }

    EmittedEffect effect() {
        return queued.effect();
    }

    /** Calls the handlers that have not yet returned. Even an Error leaves the world sound, since they cannot touch it. */
    Optional<Throwable> call() {
        calledOn = Thread.currentThread();
        tries.incrementAndGet();
        try {
            for (; !handlers.isEmpty(); handlers.remove()) {
                handlers.element().handle(effect().value(), effect().id(), effect().room());
            }
            return Optional.empty();
        } catch (Throwable e) {
            return Optional.of(e);
        }
    }

    /** Where the latest call is now. */
    StackTraceElement[] stackTrace() {
        Thread thread = calledOn;
        return thread == null ? new StackTraceElement[0] : thread.getStackTrace();
    }

    void blame(String cause) {
        this.cause = cause;
    }

    void backOff(long nowNanos) {
        retryNanos = nowNanos + TimeUnit.MILLISECONDS.toNanos(backOffMillis);
        backOffMillis = Math.min(MAX_BACK_OFF_MILLIS, 2 * backOffMillis);
    }

    /** Notes an effect of the same room that has to wait for this one. It may come by more than once. */
    void holdBack(Bytes position) {
        if (position.compareTo(lastBehind) > 0) {
            lastBehind = position;
            waiting.incrementAndGet();
        } else if (position.compareTo(resumeFrom) < 0) {
            resumeFrom = position;
        }
    }

    /** The first place in the queue that it has held back. */
    Bytes resumeFrom() {
        return resumeFrom;
    }

    /** How many of its room's effects wait, itself included. */
    long waiting() {
        return waiting.get();
    }

    Backend.StuckEffect describe() {
        return new Backend.StuckEffect(
                effect().id().toString(),
                effect().room(),
                effect().value().getClass().getSimpleName(),
                shorten(effect().value().toString()),
                shorten(cause),
                tries.get(),
                waiting());
    }

    @Override
    public String toString() {
        return effect().value().getClass().getSimpleName() + " " + effect().id() + " of room \"" + effect().room()
                + "\"";
    }

    private static String shorten(String text) {
        return text.codePointCount(0, text.length()) > MAX_TEXT_LENGTH
                ? text.substring(0, text.offsetByCodePoints(0, MAX_TEXT_LENGTH)) + "..."
                : text;
    }
}
