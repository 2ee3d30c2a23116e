package dev.mirrorwarp.api.internal;

import dev.mirrorwarp.api.Access;
import dev.mirrorwarp.api.World;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the rooms of one kind open, fill, empty and close.
 *
 * @param closeAfter null if rooms stay
 * @param spectatorDelay null if nobody may watch
 * @param options what a join carries, if anything
 * @param claims what its rules see of a token, if anything
 */
public record Lifecycle(
        int capacity,
        Duration grace,
        @Nullable Duration closeAfter,
        Access createdBy,
        Access joinedBy,
        @Nullable Duration spectatorDelay,
        boolean recorded,
        @Nullable Class<? extends Record> options,
        @Nullable Class<? extends Record> claims,
        List<Hook> hooks) {
    private static final Duration MAX_WAIT = Duration.ofDays(3_650);
    private static final Duration MAX_SPECTATOR_DELAY = Duration.ofMinutes(10);

    public enum Moment {
        CREATE,
        JOIN,
        WATCH,
        LEAVE,
        CLOSE
    }

    /**
     * A rule for one moment.
     *
     * @param rule gets a join's options, if the kind has any
     * @param source the class of the game's own code in it
     */
    public record Hook(Moment moment, BiConsumer<@Nullable Record, World> rule, Class<?> source) {}

    public Lifecycle {
        if (capacity < 1) {
            throw new IllegalArgumentException("a room holds one player at least, not " + capacity);
        }
        requireWait("the grace period", grace);
        if (closeAfter != null) {
            requireWait("the time before an empty room closes", closeAfter);
        }
        if (spectatorDelay != null
                && (spectatorDelay.isNegative() || spectatorDelay.compareTo(MAX_SPECTATOR_DELAY) > 0)) {
            throw new IllegalArgumentException("spectators are up to ten minutes behind, not " + spectatorDelay);
        }
        if (spectatorDelay == null && hooks.stream().anyMatch(hook -> hook.moment == Moment.WATCH)) {
            throw new IllegalArgumentException("onWatch would never run: declare spectators");
        }
        if (options != null) {
            Shape.of(options, "the options " + options.getSimpleName());
        }
        if (claims != null) {
            Shape.of(claims, "the claims " + claims.getSimpleName());
        }
    }

    /** Runs a moment's rules, in the order of their declaration. */
    public void run(Moment moment, @Nullable Record options, World world) {
        for (Hook hook : hooks) {
            if (hook.moment == moment) {
                hook.rule.accept(options, world);
            }
        }
    }

    public List<Hook> hooksAt(Moment moment) {
        return hooks.stream().filter(hook -> hook.moment == moment).toList();
    }

    Stream<Class<?>> ruleClasses() {
        return hooks.stream().map(Hook::source);
    }

    private static void requireWait(String subject, Duration wait) {
        if (wait.isNegative() || wait.isZero() || wait.compareTo(MAX_WAIT) > 0) {
            throw new IllegalArgumentException(subject + " is positive and at most ten years, not " + wait);
        }
    }
}
