package dev.mirrorwarp.server.runtime;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.cluster.config.Epoch;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.node.Listener;
import dev.mirrorwarp.core.node.Listeners;
import dev.mirrorwarp.core.rules.HookFailure;
import dev.mirrorwarp.core.rules.Runaway;
import dev.mirrorwarp.core.rules.UndeliveredException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Logs what a mirror's operator has to know of. */
final class IncidentLogger implements Listener {
    private final ThrottledLog log;
    private final Listener meter;

    private IncidentLogger(ThrottledLog log, Listener meter) {
        this.log = log;
        this.meter = meter;
    }

    /** Returns a listener that logs, tells a meter what that measures, and passes everything on to another if there is one. */
    static Listener loggedTo(ThrottledLog log, Listener meter, @Nullable Listener other) {
        Listener incidents = new IncidentLogger(log, meter);
        return other == null ? incidents : new Listeners(incidents, other);
    }

    @Override
    public void ran(Stamp stamp, long delayMicros, boolean readState) {
        meter.ran(stamp, delayMicros, readState);
    }

    @Override
    public void loaded(Cut last) {
        meter.loaded(last);
    }

    /** A rule that throws on tentative state may yet run again and succeed, so only final failures count. */
    @Override
    public void finalized(Cut cut, long gameMicros) {
        meter.finalized(cut, gameMicros);
        for (Cut.Receipt receipt : cut.receipts().notable()) {
            Ruling ruling = receipt.ruling();
            if (ruling != null) {
                log.warn(
                        (ruling.failsItsEvent() ? "an event failed in room \"" : "timers are slowed in room \"")
                                + receipt.room() + "\"",
                        ruling.cause());
            }
            if (receipt.gameFailed() && (ruling == null || !ruling.failsItsEvent())) {
                logFailure(receipt);
            }
        }
        for (Cut.RoomChange room : cut.rooms()) {
            if (room.after().quarantined() && !room.before().quarantined()) {
                log.warn("room \"" + room.room()
                        + "\" is quarantined until an operator releases or deletes it (mirrorwarp room)");
            } else if (room.before().quarantined() && !room.after().quarantined()) {
                log.info(
                        "room \"" + room.room() + "\" has been " + (room.after().exists() ? "released" : "deleted"));
            }
        }
    }

    @Override
    public void ranAway(String room, Runaway runaway, boolean isRule) {
        log.warn("game code ran away in room \"" + room + "\"", runaway);
    }

    @Override
    public void slowed(String room, long minDelayMicros) {
        log.warn(
                "timers are slowed, since the rooms together cost more time than this mirror has",
                "those of room \"" + room + "\" to " + (minDelayMicros + 999) / 1_000 + " ms at least");
    }

    @Override
    public void diverged(String peer, long cut, String firstDifference) {
        meter.diverged(peer, cut, firstDifference);
        log.warn(
                "the world differs from " + peer + "'s",
                "at cut " + cut + ", first in " + firstDifference + ", so some rule is not deterministic");
    }

    @Override
    public void entered(Epoch epoch) {
        List<String> names =
                epoch.members().stream().map(member -> member.name()).sorted().toList();
        log.info("is active in epoch " + epoch.number() + ", of " + String.join(", ", names));
    }

    @Override
    public void putOut(String reason) {
        log.warn("is out of the mesh, and will join again", reason);
    }

    @Override
    public void refusedPeer(String reason) {
        // Each reason comes only once, so none may be left out for another.
        log.warn("refused a peer: " + reason);
    }

    @Override
    public void failed(String what, Exception cause) {
        meter.failed(what, cause);
        log.warn(what + " failed", cause);
    }

    private void logFailure(Cut.Receipt receipt) {
        Exception cause = requireNonNull(receipt.cause());
        Header header = receipt.header();
        if (cause instanceof UndeliveredException) {
            log.warn("a message came back, and is dropped", String.valueOf(cause.getMessage()));
        } else if (cause instanceof HookFailure hook) {
            log.warn(hook.summary() + " in " + receipt.room(), requireNonNull(cause.getCause()));
        } else {
            String what = header == null ? "a timer's rule failed" : "a rule failed for " + header.player();
            log.warn(what + " in " + receipt.room(), cause);
        }
    }
}
