package dev.mirrorwarp.bench.smallrooms;

import java.util.concurrent.atomic.AtomicLong;

/** A mesh's game time, for all its light players. It goes by the welcome that took the least time to be read. */
final class GameClock {
    private final AtomicLong offsetMicros = new AtomicLong(Long.MIN_VALUE);

    void heard(long gameMicros) {
        offsetMicros.accumulateAndGet(gameMicros - System.nanoTime() / 1_000, Math::max);
    }

    long micros() {
        return System.nanoTime() / 1_000 + offsetMicros.get();
    }
}
