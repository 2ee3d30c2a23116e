package dev.mirrorwarp.api.internal;

import dev.mirrorwarp.api.World;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a game's rooms open, fill, empty and close.
 *
 * @param closeAfter null if rooms stay
 * @param hookClasses those of the rules that the four are made of
 */
public record Lifecycle(
        int capacity,
        Duration grace,
        @Nullable Duration closeAfter,
        Consumer<World> onCreate,
        Consumer<World> onJoin,
        Consumer<World> onLeave,
        Consumer<World> onClose,
        List<Class<?>> hookClasses) {

    private static final Duration MAX_WAIT = Duration.ofDays(3_650);

    public Lifecycle {
        if (capacity < 1) {
            throw new IllegalArgumentException("a room holds one player at least, not " + capacity);
        }
        requireWait("the grace period", grace);
        if (closeAfter != null) {
            requireWait("the time before an empty room closes", closeAfter);
        }
    }

    private static void requireWait(String subject, Duration wait) {
        if (wait.isNegative() || wait.isZero() || wait.compareTo(MAX_WAIT) > 0) {
            throw new IllegalArgumentException(subject + " is positive and at most ten years, not " + wait);
        }
    }
}
