package dev.mirrorwarp.client;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Limits how many clients connect at once. If thousands started together, their handshakes would all time out together.
 */
final class ConnectThrottle {
    private static final int LANES = 32;

    /** The longest that a client holds its lane, so that one waiting for a dead mirror does not block the rest. */
    private static final long TURN_SECONDS = 2;

    /** Each lane lets one client connect at a time. This holds the last client queued in each. */
    private final List<CompletableFuture<?>> lanes =
            new ArrayList<>(Collections.nCopies(LANES, CompletableFuture.completedFuture(true)));

    private int next;

    /** Runs {@code start} on the executor once a lane is free. The lane stays taken until {@code done} completes. */
    synchronized void pass(Runnable start, CompletableFuture<?> done, Executor executor) {
        CompletableFuture<?> turn = lanes.get(next)
                .thenRunAsync(start, executor)
                .thenCompose(started -> done.copy().orTimeout(TURN_SECONDS, TimeUnit.SECONDS))
                .handle((result, failure) -> true);
        lanes.set(next, turn);
        next = (next + 1) % LANES;
    }
}
