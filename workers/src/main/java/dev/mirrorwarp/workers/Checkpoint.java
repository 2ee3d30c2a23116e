package dev.mirrorwarp.workers;

import dev.mirrorwarp.core.rules.RuleGuard;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.util.HashSet;
import java.util.Set;

/**
 * Where an abandoned thread leaves a game's code. {@link StoppableClassLoader} puts a call of {@link #poll} in every method and
 * every loop. While no thread is abandoned, the JVM's compiler removes those calls, so they cost nothing.
 */
public final class Checkpoint {
    private static final MutableCallSite ARMED = new MutableCallSite(MethodHandles.constant(boolean.class, false));
    private static final MethodHandle IS_ARMED = ARMED.dynamicInvoker();
    private static final Set<Thread> ABANDONED = new HashSet<>();

    private Checkpoint() {}

    public static void poll() throws Throwable {
        if ((boolean) IS_ARMED.invokeExact()
                && Thread.currentThread() instanceof RoomThread thread
                && thread.isAbandoned()) {
            throw new RuleGuard.Abandoned();
        }
    }

    static synchronized void arm(Thread thread) {
        if (ABANDONED.add(thread) && ABANDONED.size() == 1) {
            set(true);
        }
    }

    /** Call once an abandoned thread has ended. */
    static synchronized void disarm(Thread thread) {
        if (ABANDONED.remove(thread) && ABANDONED.isEmpty()) {
            set(false);
        }
    }

    private static void set(boolean armed) {
        ARMED.setTarget(MethodHandles.constant(boolean.class, armed));
        MutableCallSite.syncAll(new MutableCallSite[] {ARMED});
    }
}
