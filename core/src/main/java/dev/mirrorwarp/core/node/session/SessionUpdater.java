package dev.mirrorwarp.core.node.session;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Rejection;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.DedupState;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.core.room.view.Views;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps this mirror's seated clients up to date with their rooms, and finds out when one has lost its seat. */
final class SessionUpdater {
    /** Ends a client's connection. */
    interface Usher {
        void dismiss(Client client, Farewell reason, String detail);
    }

    private static final Map<String, Farewell> JOIN_REFUSALS = Map.of(
            RoomLifecycle.NO_SUCH_ROOM, Farewell.NO_SUCH_ROOM,
            RoomLifecycle.ROOM_EXISTS, Farewell.ROOM_EXISTS,
            RoomLifecycle.ROOM_FULL, Farewell.ROOM_FULL,
            RoomLifecycle.OUTDATED, Farewell.REPLACED);

    private final GameRules rules;
    private final Timeline timeline;
    private final Views views;
    private final long updateMicros;
    private final Usher usher;
    private final Map<String, RoomSessions> halls = new LinkedHashMap<>();
    private final Set<RoomSessions> stirred = new LinkedHashSet<>();
    private final Map<Stamp, Session> joining = new HashMap<>();
    private final ByteWriter scratch = new ByteWriter();
    private long nextUpdateMicros;
    private long nextHeartbeatMicros;

    SessionUpdater(GameRules rules, Timeline timeline, Views views, long updateMicros, Usher usher) {
        this.rules = rules;
        this.timeline = timeline;
        this.views = views;
        this.updateMicros = updateMicros;
        this.usher = usher;
    }

    /** The room's hall. It must then be given a session. */
    RoomSessions open(String room) {
        return halls.computeIfAbsent(room, absent -> new RoomSessions(room, views.open(room)));
    }

    @Nullable
    Session find(String room, PlayerId player) {
        RoomSessions hall = halls.get(room);
        return hall == null ? null : hall.sessions.get(player);
    }

    void awaitJoin(Session session, Stamp stamp) {
        session.joining = stamp;
        joining.put(stamp, session);
    }

    void remove(Session session) {
        RoomSessions hall = requireNonNull(halls.get(session.origin.room()));
        hall.sessions.remove(session.origin.player());
        joining.remove(session.joining);
        if (hall.sessions.isEmpty()) {
            halls.remove(hall.room);
            stirred.remove(hall);
        }
    }

    /** Has a room's clients updated soon. */
    @Nullable
    RoomSessions stir(String room) {
        RoomSessions hall = halls.get(room);
        if (hall != null) {
            stirred.add(hall);
        }
        return hall;
    }

    void touch(String room, Key key, boolean isFinal) {
        RoomSessions hall = stir(room);
        if (hall != null) {
            hall.view.touch(key, isFinal);
            if (key.table() == Key.SEATS) {
                hall.seatChanges++;
            }
        }
    }

    void tell(String room, Supplier<Notice> notice) {
        RoomSessions hall = stir(room);
        if (hall != null) {
            hall.tell(notice.get());
        }
    }

    void finalized(Cut cut) {
        if (halls.isEmpty()) {
            return;
        }
        cut.changes().forEach(change -> touch(change.room(), change.row().key(), true));
        for (int i = 0; i < cut.receipts().notable().size() && !joining.isEmpty(); i++) {
            Cut.Receipt receipt = cut.receipts().notable().get(i);
            Session session = joining.remove(receipt.stamp());
            if (session != null) {
                session.joining = null;
                dismissUnlessJoined(session, receipt.outcome(), receipt.cause());
            }
        }
    }

    /** Returns whether the join applied. */
    boolean dismissUnlessJoined(Session session, Outcome outcome, @Nullable Exception cause) {
        if (outcome != Outcome.APPLIED) {
            String reason = cause instanceof Rejection rejection ? rejection.reason() : "the game failed";
            usher.dismiss(session.client, JOIN_REFUSALS.getOrDefault(reason, Farewell.REJECTED), reason);
        }
        return outcome == Outcome.APPLIED;
    }

    /** Updates the rooms that have changed, no more often than the update rate. */
    void update(long gameMicros) {
        if (gameMicros >= nextHeartbeatMicros) {
            nextHeartbeatMicros = gameMicros + ServerMessage.HEARTBEAT_MICROS / 2;
            stirred.addAll(halls.values());
        }
        if (gameMicros < nextUpdateMicros || stirred.isEmpty()) {
            return;
        }
        // From when it was due, if that was just now, so that a busy room gets the whole rate.
        nextUpdateMicros =
                (gameMicros - nextUpdateMicros < updateMicros ? nextUpdateMicros : gameMicros) + updateMicros;
        List<RoomSessions> due = List.copyOf(stirred);
        stirred.clear();
        due.forEach(hall -> update(hall, gameMicros));
    }

    long deadlineMicros() {
        return halls.isEmpty() ? Long.MAX_VALUE : stirred.isEmpty() ? nextHeartbeatMicros : nextUpdateMicros;
    }

    /** Whether another connection has taken the session's seat, as far as this mirror knows. */
    boolean isReplaced(Session session) {
        if (session.seatHeldAt != session.hall.seatChanges) {
            RoomLifecycle.Seat seat = seatIn(timeline.present(session.origin.room()), session);
            if (seat != null && seat.connection().id() != session.connection.id()) {
                return true;
            }
            session.seatHeldAt = session.hall.seatChanges;
        }
        return false;
    }

    private void update(RoomSessions hall, long gameMicros) {
        List<Session> sessions = List.copyOf(hall.sessions.values());
        sessions.forEach(Session::drain);
        hall.view.refresh(gameMicros);
        RowSource present = timeline.present(hall.room);
        RowSource settled = timeline.finalState(hall.room);
        long finalMicros = Cuts.micros(timeline.lastFinal().number());
        // Dismissing runs rules, so it waits until every client has had the same moment.
        Map<Client, Farewell> dismissals = new LinkedHashMap<>();
        for (Session session : sessions) {
            if (session.lastFinal.micros() != finalMicros) {
                session.lastFinal = new Op.Final(
                        DedupState.of(settled.read(session.standing)).number(), finalMicros);
                session.finallySeated = seatIn(settled, session) != null;
            }
            Farewell farewell = farewellOf(session);
            // Once its seat is gone, the player's command numbers may be another client's.
            if (farewell == null || farewell == Farewell.LEFT) {
                long applied = DedupState.of(present.read(session.standing)).number();

                if (!session.feed.update(gameMicros, applied, session.lastFinal, scratch) && farewell == null) {
                    farewell = Farewell.TOO_SLOW;
                }
            }
            if (farewell != null) {
                dismissals.put(session.client, farewell);
            } else if (session.feed.isBehind()) {
                stirred.add(hall);
            }
        }
        dismissals.forEach((client, farewell) -> usher.dismiss(client, farewell, ""));
    }

    private @Nullable Farewell farewellOf(Session session) {
        if (isReplaced(session)) {
            return Farewell.REPLACED;
        }
        if (session.joining == null && !session.finallySeated) {
            return session.leaving ? Farewell.LEFT : Farewell.REMOVED;
        }
        return null;
    }

    private RoomLifecycle.@Nullable Seat seatIn(RowSource source, Session session) {
        Value value = source.read(session.seat);
        return value == null ? null : value.as(rules.table(RoomLifecycle.SEATS).values());
    }
}
