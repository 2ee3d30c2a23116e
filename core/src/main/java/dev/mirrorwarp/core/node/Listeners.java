package dev.mirrorwarp.core.node;

import dev.mirrorwarp.core.cluster.config.Epoch;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.rules.Runaway;

/** Passes all on to two listeners in turn. */
public record Listeners(Listener first, Listener second) implements Listener {
    @Override
    public void stamped(Event event) {
        first.stamped(event);
        second.stamped(event);
    }

    @Override
    public void ran(Stamp stamp, long delayMicros, boolean readState) {
        first.ran(stamp, delayMicros, readState);
        second.ran(stamp, delayMicros, readState);
    }

    @Override
    public void tentative(EmittedEffect effect) {
        first.tentative(effect);
        second.tentative(effect);
    }

    @Override
    public void retracted(EmittedEffect effect) {
        first.retracted(effect);
        second.retracted(effect);
    }

    @Override
    public void ranAway(String room, Runaway runaway, boolean isRule) {
        first.ranAway(room, runaway, isRule);
        second.ranAway(room, runaway, isRule);
    }

    @Override
    public void slowed(String room, long minDelayMicros) {
        first.slowed(room, minDelayMicros);
        second.slowed(room, minDelayMicros);
    }

    @Override
    public void healed(Stamp stamp, long absentMicros) {
        first.healed(stamp, absentMicros);
        second.healed(stamp, absentMicros);
    }

    @Override
    public void failed(String what, Exception cause) {
        first.failed(what, cause);
        second.failed(what, cause);
    }

    @Override
    public void loaded(Cut last) {
        first.loaded(last);
        second.loaded(last);
    }

    @Override
    public void settled(Cut cut) {
        first.settled(cut);
        second.settled(cut);
    }

    @Override
    public void finalized(Cut cut, long gameMicros) {
        first.finalized(cut, gameMicros);
        second.finalized(cut, gameMicros);
    }

    @Override
    public void entered(Epoch epoch) {
        first.entered(epoch);
        second.entered(epoch);
    }

    @Override
    public void putOut(String reason) {
        first.putOut(reason);
        second.putOut(reason);
    }

    @Override
    public void diverged(String peer, long cut, String firstDifference) {
        first.diverged(peer, cut, firstDifference);
        second.diverged(peer, cut, firstDifference);
    }

    @Override
    public void refusedPeer(String reason) {
        first.refusedPeer(reason);
        second.refusedPeer(reason);
    }
}
