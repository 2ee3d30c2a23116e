package dev.mirrorwarp.client;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Starts a crowd of clients a few at a time. Started together, their handshakes would all time out together. */
final class ConnectThrottle {
    private static final int LANES = 32;

    /** One that is waiting for a mirror that is down must not hold up the rest for long. */
    private static final long TURN_SECONDS = 2;

    /** The last turn in each lane. */
    private final List<CompletableFuture<?>> lanes =
            new ArrayList<>(Collections.nCopies(LANES, CompletableFuture.completedFuture(true)));

    private int next;

    /** Runs {@code start} on the executor when its turn comes. The turn lasts until {@code done}. */
    synchronized void pass(Runnable start, CompletableFuture<?> done, Executor executor) {
        CompletableFuture<?> turn = lanes.get(next)
                .thenRunAsync(start, executor)
                .thenCompose(started -> done.copy().orTimeout(TURN_SECONDS, TimeUnit.SECONDS))
                .handle((result, failure) -> true);
        lanes.set(next, turn);
        next = (next + 1) % LANES;
    }
}
