package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.health.Counter;

/** A datagram is not to be trusted, for the reason that its counter names. */
final class DroppedDatagramException extends Exception {
    final Counter counter;

    DroppedDatagramException(Counter counter) {
        super(counter.name(), null, false, false);
        this.counter = counter;
    }
}
