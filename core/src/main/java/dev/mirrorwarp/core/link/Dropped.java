package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.Counter;

/** A datagram is not to be trusted, for the reason that its counter names. */
final class Dropped extends Exception {
    final Counter counter;

    Dropped(Counter counter) {
        super(counter.name(), null, false, false);
        this.counter = counter;
    }
}
