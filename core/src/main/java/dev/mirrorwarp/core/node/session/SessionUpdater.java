package dev.mirrorwarp.core.node.session;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.link.clock.Stamper;
import dev.mirrorwarp.core.node.scheduling.RoomHandle;
import dev.mirrorwarp.core.node.scheduling.RoomScheduler;
import dev.mirrorwarp.core.room.Room;
import dev.mirrorwarp.core.room.RoomTurn;
import dev.mirrorwarp.core.room.view.RoomView;
import dev.mirrorwarp.core.room.view.Viewer;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.core.rules.Revocations;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.StateReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this mirror's seated clients up to date with their rooms, and finds out when one has lost its seat.
 *
 * <p>An update takes two steps. The room refreshes its view at the end of a turn, since that calls the game's code. Once the
 * room is back, each client is sent its part.
 */
final class SessionUpdater {
    private record Dismissal(RoomChannel channel, Farewell reason, String detail) {}

    private final GameRules rules;
    private final RoomScheduler scheduler;
    private final Stamper stamper;
    private final SessionManager manager;
    private final NoticeLog recent;

    private final long updateMicros;
    private final Map<String, RoomSessions> byRoom = new LinkedHashMap<>();

    /** The rooms whose clients have something to be told. */
    private final Set<RoomSessions> stirred = new LinkedHashSet<>();

    private final ByteWriter scratch = new ByteWriter();

    private long nextUpdateMicros;
    private long nextHeartbeatMicros;

    SessionUpdater(SessionContext context, SessionManager manager, NoticeLog recent, long updateMicros) {
        rules = context.rules();
        scheduler = context.scheduler();
        stamper = context.stamper();
        this.manager = manager;
        this.recent = recent;

        this.updateMicros = updateMicros;
    }

    @Nullable
    Session find(String room, PlayerId player) {
        RoomSessions players = byRoom.get(room);
        return players == null ? null : players.sessions.get(player);
    }

    /** Starts a session with the final notices since a time. */
    void add(Session session, long sinceMicros) {
        RoomSessions players = sessionsIn(session.room);
        players.sessions.put(session.player(), session);
        // The rest it hears together with the room's other players.
        long beforeMicros = toldMicros(session.room.name());
        session.updates.resume(recent.since(sinceMicros, session.room.name(), session.player())
                .filter(notice -> notice.micros() < beforeMicros)
                .toList());
        stirred.add(players);
    }

    void remove(Session session) {
        RoomSessions players = requireNonNull(byRoom.get(session.room.name()));
        players.sessions.remove(session.player());
        dropIfEmpty(players);
    }

    @Nullable
    FeedSource sourceOf(String room) {
        RoomSessions players = byRoom.get(room);
        return players == null ? null : players.source;
    }

    void add(FeedSource source) {
        RoomSessions players = sessionsIn(source.room);
        players.source = source;
        stirred.add(players);
    }

    /** Stops a source, unless it has stopped. */
    void remove(FeedSource source) {
        RoomSessions players = byRoom.get(source.room.name());
        if (players != null && source.equals(players.source)) {
            players.source = null;
            dropIfEmpty(players);
            source.stop();
        }
    }

    /** A room's clients have been given the final notices from before this time, and none since. */
    long toldMicros(String room) {
        RoomSessions players = byRoom.get(room);
        return players == null || players.unsent.isEmpty()
                ? recent.finalMicros()
                : Cuts.micros(players.unsent.getFirst().cut() - 1);
    }

    /** Has a room's clients updated soon. */
    @Nullable
    RoomSessions stir(String room) {
        RoomSessions players = byRoom.isEmpty() ? null : byRoom.get(room);
        if (players != null) {
            stirred.add(players);
        }
        return players;
    }

    void tell(String room, Supplier<Notice> notice) {
        RoomSessions players = stir(room);
        if (players != null) {
            players.tell(notice.get());
        }
    }

    void finalized(Cut cut) {
        for (Notice notice : recent.finalized(cut)) {
            RoomSessions players = stir(notice.room());
            if (players != null) {
                players.tellFinal(cut.number(), notice);
            }
        }
        cut.rooms().forEach(change -> stir(change.room()));
    }

    /** Has the rooms that have changed refresh their views, no more often than the update rate. */
    void requestUpdates() {
        long gameMicros = stamper.micros();
        if (gameMicros >= nextHeartbeatMicros) {
            nextHeartbeatMicros = gameMicros + ServerMessage.HEARTBEAT_MICROS / 2;
            byRoom.values().forEach(players -> beat(players, gameMicros));
        }
        if (gameMicros < nextUpdateMicros || stirred.isEmpty()) {
            return;
        }
        // From when it was due, if that was just now, so that a busy room gets the whole rate.
        nextUpdateMicros =
                (gameMicros - nextUpdateMicros < updateMicros ? nextUpdateMicros : gameMicros) + updateMicros;
        for (RoomSessions players : stirred) {
            players.sessions.values().forEach(Session::drain);
            scheduler.refresh(players.room);
        }
        stirred.clear();
    }

    long deadlineMicros() {
        return byRoom.isEmpty()
                ? Long.MAX_VALUE
                : stirred.isEmpty() ? nextHeartbeatMicros : Math.min(nextHeartbeatMicros, nextUpdateMicros);
    }

    /** A room is back from a turn. */
    void returned(Room room, RoomTurn turn) {
        RoomSessions players = byRoom.isEmpty() ? null : byRoom.get(room.name());
        if (players == null) {
            return;
        }
        RoomView view = room.existingView();
        List<Dismissal> dismissals = new ArrayList<>();
        boolean updating = turn.output().refreshedView();
        if (updating) {
            players.releaseThrough(turn.input().finalCut());
        }
        if (updating || turn.output().seatsChanged()) {
            RowSource present = room.timeline().known();
            Op.Tick tick = updating && view != null ? players.tickOf(room, view.shownMicros()) : null;
            if (tick != null && tick.number() != players.tick) {
                players.tick = tick.number();
                players.tickedMicros = stamper.lastMicros();
            }
            for (Session session : players.sessions.values()) {
                Viewer viewer = session.viewer;
                if (viewer == null) {
                    continue;
                }
                if (view == null || !view.has(viewer)) {
                    dismissals.add(new Dismissal(session.channel, Farewell.REMOVED, Quarantine.REASON));
                } else if (turn.output().seatsChanged()
                        && isReplaced(session, present, turn.input().finalCut())) {
                    // Its player's command numbers may be another client's by now, so it is told nothing more.
                    dismissals.add(new Dismissal(session.channel, Farewell.REPLACED, ""));
                } else if (updating && viewer.hasStarted()) {
                    update(session, viewer, room, tick, turn.input().finalCut(), dismissals);
                }
                if (!viewer.isUpToDate() || session.updates.hasNotices()) {
                    stirred.add(players);
                }
            }
        }
        if (!players.unsent.isEmpty()
                || (view != null && view.isStale())
                || (!updating && turn.output().hasNews())) {
            stirred.add(players);
        }
        FeedSource source = players.source;
        if (source != null && !source.returned(room, turn)) {
            remove(source);
        }
        dismissals.forEach(each -> manager.dismiss(each.channel, each.reason, each.detail));
    }

    /** A room whose steps keep its players' connections alive needs no turn for a heartbeat. */
    private void beat(RoomSessions players, long gameMicros) {
        if (players.source != null || ServerMessage.isHeartbeatDue(players.tickedMicros, gameMicros)) {
            stirred.add(players);
        } else {
            players.sessions.values().forEach(Session::drain);
        }
    }

    private RoomSessions sessionsIn(RoomHandle room) {
        return byRoom.computeIfAbsent(room.name(), name -> new RoomSessions(room));
    }

    private void dropIfEmpty(RoomSessions players) {
        if (players.sessions.isEmpty() && players.source == null) {
            byRoom.remove(players.room.name());
            stirred.remove(players);
        }
    }

    /** Whether a later connection has the seat. An earlier one has it if a rollback has taken this one's join back, and the join's final cut then says why. */
    private boolean isReplaced(Session session, RowSource present, long finalCut) {
        RoomLifecycle.Seat seat = session.seatIn(present);
        RoomLifecycle.Connection own = session.connection;
        if (seat == null || seat.connection().id() == own.id()) {
            return false;
        }
        if (finalCut >= session.joinCut) {
            return true;
        }
        if (seat.connection().client() == own.client()) {
            return seat.connection().attempt() >= own.attempt();
        }
        // Another client is the later one if this one could not resume now.
        long now = stamper.micros();
        Revocations.Stay stay = new Revocations.Stay(session.enteredMicros, now);
        return Revocations.refusal(new StateReader(rules, present), session.player(), own.client(), stay, now)
                .isPresent();
    }

    private void update(
            Session session,
            Viewer viewer,
            Room room,
            Op.@Nullable Tick tick,
            long finalCut,
            List<Dismissal> dismissals) {
        session.review(room, Cuts.micros(finalCut));
        boolean hasFinalOnly = session.views.hasFinalOnly();
        boolean joined = finalCut >= session.joinCut;
        RoomLifecycle.Seat seat = session.finalSeat;
        if (session.isOvertaken()) {
            // It gets new numbers when it resumes, and hears that the other's commands passed its own over.
            dismissals.add(new Dismissal(
                    session.channel, Farewell.UNAVAILABLE, "another client of this player has sent commands"));
        } else if (seat == null && joined) {
            dismissals.add(finish(session, room));
        } else if (seat == null && hasFinalOnly) {
            // A rollback could take the seat back, but not what the player saw from it.
            if (!session.updates.hold(viewer, stamper.micros(), scratch)) {
                dismissals.add(new Dismissal(session.channel, Farewell.TOO_SLOW, ""));
            }
        } else {
            session.updates.open(seat != null && hasFinalOnly ? seat.sinceMicros() : 0);
            long micros = requireNonNull(room.existingView()).shownMicros();
            boolean keepsUp = session.updates.update(viewer, micros, tick, session.applied, session.lastFinal, scratch);
            if (joined && session.finallyQuarantined) {
                dismissals.add(new Dismissal(session.channel, Farewell.REMOVED, Quarantine.REASON));
            } else if (!keepsUp) {
                dismissals.add(new Dismissal(session.channel, Farewell.TOO_SLOW, ""));
            }
        }
    }

    /** Sends a player who is no longer in the final state their last update, which has no rows. */
    private Dismissal finish(Session session, Room room) {
        Optional<Revocations.Revocation> revocation = Revocations.since(
                session.enteredMicros, new StateReader(rules, room.timeline().finalState()), session.player());
        long lostMicros = Math.min(
                session.leftMicros,
                revocation.map(Revocations.Revocation::micros).orElse(session.lastFinal.micros()));
        session.updates.finish(stamper.micros(), session.lastFinal, lostMicros, scratch);
        return session.leaving
                ? new Dismissal(session.channel, Farewell.LEFT, "")
                : new Dismissal(
                        session.channel,
                        Farewell.REMOVED,
                        revocation.map(each -> each.cause().reason()).orElse(""));
    }
}
