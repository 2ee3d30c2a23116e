package dev.mirrorwarp.api.internal;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import java.time.Duration;
import java.util.function.Consumer;

/** How the rooms of one kind step. The input delay follows the room's geography, within its two bounds. */
public record Stepping(
        int perSecond,
        Table<PlayerId, ? extends Record> inputs,
        Consumer<World> rule,
        Duration minDelay,
        Duration maxDelay) {
    public static final int MAX_PER_SECOND = 240;
    public static final Duration DEFAULT_MAX_DELAY = Duration.ofMillis(33);

    private static final Duration LONGEST_DELAY = Duration.ofSeconds(1);

    public Stepping {
        if (perSecond < 1 || perSecond > MAX_PER_SECOND) {
            throw new IllegalArgumentException(
                    "a room takes 1 to " + MAX_PER_SECOND + " steps a second, not " + perSecond);
        }
        if (minDelay.isNegative() || maxDelay.compareTo(LONGEST_DELAY) > 0) {
            throw new IllegalArgumentException("an input delay is from zero to one second");
        }
        if (minDelay.compareTo(maxDelay) > 0) {
            throw new IllegalArgumentException(
                    "the least input delay, " + minDelay + ", is over the most, " + maxDelay);
        }
    }

    public Stepping withDelay(Duration min, Duration max) {
        return new Stepping(perSecond, inputs, rule, min, max);
    }
}
