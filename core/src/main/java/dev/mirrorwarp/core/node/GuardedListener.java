package dev.mirrorwarp.core.node;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.core.rules.Runaway;

/** Makes a listener's exception stop the mirror, where it would otherwise leave a step half done. */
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
    public void ranAway(String room, Runaway runaway, boolean isRule) {
        guard(() -> listener.ranAway(room, runaway, isRule));
    }

    @Override
    public void slowed(String room, long minDelayMicros) {
        guard(() -> listener.slowed(room, minDelayMicros));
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
