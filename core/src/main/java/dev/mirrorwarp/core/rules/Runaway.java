package dev.mirrorwarp.core.rules;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import org.jspecify.annotations.Nullable;

/**
 * Game code has run out of time, stack or memory, or has thrown another {@link Error}. That may happen on one mirror and
 * not on the next, so unlike an exception it decides nothing by itself. It is an error, so that no rule catches it.
 */
public final class Runaway extends Error {
    private final boolean abandoned;

    /**
     * Describes one.
     *
     * @param code names the game's function
     * @param problem what it did, such as "overflowed the stack"
     * @param abandoned whether its thread had to be left behind
     */
    Runaway(String code, @Nullable PlayerId player, String problem, StackTraceElement[] stack, boolean abandoned) {
        super(code + (player == null ? "" : ", for player " + player + ",") + " " + problem + lineIn(stack));
        setStackTrace(stack);
        this.abandoned = abandoned;
    }

    static Runaway of(Error error, String code, @Nullable PlayerId player) {
        String problem = error instanceof StackOverflowError
                ? "overflowed the stack"
                : error instanceof OutOfMemoryError ? "ran out of memory" : "threw " + error;
        return new Runaway(code, player, problem, error.getStackTrace(), false);
    }

    /** Whether it never returned. That costs far more than an error, so its room gets no second chance. */
    public boolean wasAbandoned() {
        return abandoned;
    }

    public String description() {
        return requireNonNull(getMessage());
    }

    private static String lineIn(StackTraceElement[] stack) {
        return SourceLine.in(stack).map(line -> " at " + line).orElse("");
    }
}
