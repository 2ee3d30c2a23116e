package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.node.scheduling.RoomHandle;
import dev.mirrorwarp.core.room.Room;
import dev.mirrorwarp.core.room.RoomTurn;
import dev.mirrorwarp.core.room.view.FeedCapture;
import dev.mirrorwarp.core.room.view.RoomView;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.core.rules.Revocations;
import dev.mirrorwarp.core.rules.RoomHealth;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.StateReader;
import java.util.ArrayList;
import java.util.List;

/** The live end of a {@link SpectatorFeed}: passes it each update of its room, and finds out when the room is over. */
final class FeedSource {
    /** No player has this name, so only the revocations that are for everyone apply to it. */
    private static final PlayerId NOBODY = new PlayerId(SessionManager.GUEST_PREFIX);

    final RoomHandle room;
    final SpectatorFeed feed;

    /** A game time at which the room was open. */
    final long openMicros;

    private final SessionContext context;
    private final FeedCapture capture;
    private final List<Notice> notices = new ArrayList<>();
    private long finalMicros = -1;

    FeedSource(SessionContext context, RoomHandle room, FeedCapture capture, SpectatorFeed feed, long openMicros) {
        this.context = context;
        this.room = room;
        this.capture = capture;
        this.feed = feed;
        this.openMicros = openMicros;
        room.hold();
    }

    /** When a room of this name last closed, as far as that is remembered; otherwise -1. */
    static long closedMicros(GameRules rules, RowSource rows) {
        return Revocations.since(-1, new StateReader(rules, rows), NOBODY)
                .map(Revocations.Revocation::micros)
                .orElse(-1L);
    }

    /** Takes a notice that is for the whole room. */
    void add(Notice notice) {
        notices.add(notice);
    }

    /** The room is back from a turn. Returns false once there is nothing more to record. */
    boolean returned(Room live, RoomTurn turn) {
        long now = context.stamper().micros();
        RoomView view = live.existingView();
        if (view == null || !view.has(capture)) {
            feed.end(now, Quarantine.REASON);
        } else if (turn.output().refreshedView() && capture.hasStarted()) {
            long micros = Cuts.micros(turn.input().finalCut());
            feed.add(new DelayBuffer.Frame(now, micros, capture.take(), notices).revising(capture.takeRevisions()));
            notices.clear();
            if (micros != finalMicros) {
                finalMicros = micros;
                endIfOver(live.timeline().finalState(), now);
            }
        }
        return !feed.isEnding();
    }

    void stop() {
        context.scheduler().visit(room, live -> live.stopCapture(capture));
        room.release();
    }

    private void endIfOver(RowSource settled, long nowMicros) {
        if (closedMicros(context.rules(), settled) > openMicros) {
            feed.end(nowMicros, Revocations.Cause.CLOSED.reason());
        } else if (finalMicros > openMicros && RoomHealth.in(settled).isQuarantined()) {
            feed.end(nowMicros, Quarantine.REASON);
        }
    }
}
