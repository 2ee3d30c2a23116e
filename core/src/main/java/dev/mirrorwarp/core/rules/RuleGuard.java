package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.api.PlayerId;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The door through which a room calls its game's code, and the one point at which another thread may take the room away.
 *
 * <p>Game code only reads its room: what it writes is applied after it has returned. So the room is whole however that code
 * ends, and also if it never does. A watchdog can {@link #abandon} a call, and give the room to another thread. The first
 * thread then meets {@link Abandoned} on its way back into the engine.
 */
public final class RuleGuard {
    /** Ends a thread whose room has been taken from it. Nothing in the engine may catch it. */
    public static final class Abandoned extends Error {
        public Abandoned() {
            super("the mirror has given up waiting for this code", null, false, false);
        }
    }

    private long calls;
    private @Nullable String code;
    private @Nullable PlayerId player;
    private volatile boolean abandoned;

    /**
     * Calls game code. An exception comes through as it is, and an error as a {@link Runaway}.
     *
     * @param code names it, for the log
     */
    public <T extends @Nullable Object> T call(String code, @Nullable PlayerId player, Supplier<T> function) {
        enter(code, player);
        try {
            return function.get();
        } catch (Error e) {
            throw Runaway.of(e, code, player);
        } finally {
            exit();
        }
    }

    /** The number of the call that is under way, or 0 if none is. Any thread may ask. */
    public synchronized long currentCall() {
        return code == null ? 0 : calls;
    }

    /** Gives up on a call, from any thread. Returns null if the call has ended meanwhile. */
    public synchronized @Nullable Runaway abandon(long call, String problem, StackTraceElement[] stack) {
        if (code == null || call != calls || abandoned) {
            return null;
        }
        // First, since the heap may be too full for it.
        Runaway runaway = new Runaway(code, player, problem, stack, true);
        abandoned = true;
        return runaway;
    }

    /** Whether a call has been given up on. Any thread may ask. */
    public boolean isAbandoned() {
        return abandoned;
    }

    /** Ends a runaway at its next use of the world, even where nothing else can stop it. */
    void requireWanted() {
        if (abandoned) {
            throw new Abandoned();
        }
    }

    private synchronized void enter(String code, @Nullable PlayerId player) {
        calls++;
        this.code = code;
        this.player = player;
    }

    private synchronized void exit() {
        requireWanted();
        code = null;
    }
}
