package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Ruling;

/** Thrown in place of game code that a ruling keeps from running. */
public final class RuledOutException extends RuntimeException {
    RuledOutException(Ruling ruling) {
        super(ruling.cause(), null, false, false);
    }
}
