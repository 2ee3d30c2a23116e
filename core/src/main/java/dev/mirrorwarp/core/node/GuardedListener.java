package dev.mirrorwarp.core.node;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.BrokenInvariant;

/**
 * Makes a listener's exception stop the mirror where it would otherwise leave an event half done, or pass for the failure
 * of a rule that was running at the time.
 */
record GuardedListener(Listener listener) implements Listener {
    @Override
    public void stamped(Event event) {
        guard(() -> listener.stamped(event));
    }

    @Override
    public void ran(Stamp stamp, long delayMicros, boolean readState) {
        guard(() -> listener.ran(stamp, delayMicros, readState));
    }

    @Override
    public void tentative(EmittedEffect effect) {
        guard(() -> listener.tentative(effect));
    }

    @Override
    public void retracted(EmittedEffect effect) {
        guard(() -> listener.retracted(effect));
    }

    @Override
    public void failed(String what, Exception cause) {
        guard(() -> listener.failed(what, cause));
    }

    @Override
    public void healed(Stamp stamp, long absentMicros) {
        guard(() -> listener.healed(stamp, absentMicros));
    }

    @Override
    public void loaded(Cut last) {
        guard(() -> listener.loaded(last));
    }

    @Override
    public void settled(Cut cut) {
        guard(() -> listener.settled(cut));
    }

    @Override
    public void finalized(Cut cut, long gameMicros) {
        guard(() -> listener.finalized(cut, gameMicros));
    }

    private static void guard(Runnable call) {
        try {
            call.run();
        } catch (RuntimeException e) {
            throw new BrokenInvariant("a listener threw " + e, e);
        }
    }
}
