package dev.mirrorwarp.core.node.session;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Rejection;
import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.node.scheduling.RoomHandle;
import dev.mirrorwarp.core.room.PendingCommand;
import dev.mirrorwarp.core.room.Room;
import dev.mirrorwarp.core.room.view.Views;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.RuleResult;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Farewell;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a client its room and its seat, and welcomes it. */
final class Seating {
    private static final Map<String, Farewell> REFUSALS = Map.of(
            RoomLifecycle.NO_SUCH_ROOM, Farewell.NO_SUCH_ROOM,
            RoomLifecycle.ROOM_EXISTS, Farewell.ROOM_EXISTS,
            RoomLifecycle.ROOM_FULL, Farewell.ROOM_FULL,
            RoomLifecycle.OUTDATED, Farewell.REPLACED);

    private final SessionContext context;
    private final SessionManager manager;
    private final SessionUpdater updater;
    private final Views views;
    private final RoomPicker picker;
    private final RoomQuota roomQuota;
    private final StorageQuota storageQuota;

    /** The sessions whose joins are not final yet. */
    private final Map<Stamp, Session> tentative = new HashMap<>();

    Seating(
            SessionContext context,
            SessionManager manager,
            SessionUpdater updater,
            Views views,
            StorageQuota storageQuota) {
        this.context = context;
        this.manager = manager;
        this.updater = updater;
        this.views = views;
        this.storageQuota = storageQuota;
        picker = new RoomPicker(context);
        roomQuota = new RoomQuota(context);
    }

    /** Tries the room that a client names, or the next that the home picks. */
    void begin(JoinAttempt attempt) {
        String name = attempt.namesNoRoom() ? picker.pick(attempt) : attempt.request.room();
        if (!context.admission().admits(name, context.stamper().micros())) {
            manager.dismiss(attempt.client, Farewell.UNAVAILABLE, "the mesh is overloaded");
            return;
        }
        RoomHandle handle = context.rooms().wake(name);
        picker.countJoining(name, 1);
        context.scheduler().visit(handle, room -> {
            if (!seat(attempt, handle, room)) {
                picker.countJoining(name, -1);
            }
        });
    }

    /** Dismisses those who turn out not to have got in. */
    void finalized(Cut cut) {
        List<Cut.Receipt> receipts = cut.receipts().notable();
        for (int i = 0; i < receipts.size() && !tentative.isEmpty(); i++) {
            Cut.Receipt receipt = receipts.get(i);
            Session session = tentative.remove(receipt.stamp());
            if (session != null && receipt.outcome() != Outcome.APPLIED) {
                String reason = reasonOf(receipt.cause());
                // A client asks for another room when one that was picked for it was full after all.
                manager.dismiss(
                        session.client,
                        REFUSALS.getOrDefault(reason, session.mayPickAgain ? Farewell.ROOM_FULL : Farewell.REJECTED),
                        reason);
            }
        }
        roomQuota.forgetStopped();
    }

    /** Returns whether it has asked the room for a seat. */
    private boolean seat(JoinAttempt attempt, RoomHandle handle, Room room) {
        ClientMessage.Join request = attempt.request;
        if (attempt.client.closed) {
            return false;
        }
        StorageQuota.Account account = new StorageQuota.Account(attempt.player, attempt.client.socket.source());
        Session older = updater.find(room.name(), attempt.player);
        if (older != null
                && older.connection.client() == request.client()
                && older.connection.attempt() > request.attempt()) {
            manager.dismiss(attempt.client, Farewell.REPLACED, RoomLifecycle.OUTDATED);
            return false;
        }
        Optional<RoomLifecycle.Seat> seat =
                context.rules().table(RoomLifecycle.SEATS).find(room.timeline().known(), attempt.player);
        boolean creates = !handle.seats().exists() && request.mode() != ClientMessage.Mode.JOIN;
        String refusal = creates && storageQuota.isExhausted(account)
                ? "this guest has used up their allowance of storage for now"
                : seat.isPresent() || (!creates && !handle.seats().exists())
                        ? null
                        : roomQuota.refusal(handle, account);
        if (refusal != null) {
            manager.dismiss(attempt.client, Farewell.TOO_MANY_ROOMS, refusal);
            return false;
        }
        if (older != null) {
            manager.dismiss(older.client, Farewell.REPLACED, "");
        }

        long now = context.stamper().micros();
        ClientMessage.Resume resume = request.resume() == null ? new ClientMessage.Resume(now, 0) : request.resume();
        // After a restart of the whole mesh, game time may be behind what the client has seen.
        long since = Math.min(now, resume.finalMicros());
        long seated = seat.map(RoomLifecycle.Seat::sinceMicros).orElse(now);
        RoomLifecycle.Connection connection = new RoomLifecycle.Connection(
                request.client(), request.attempt(), context.entropy().nextLong(), context.incarnation());
        Session session = new Session(
                attempt.client,
                handle,
                account,
                connection,
                new UpdateStream(attempt.client.socket, since, seated),
                resume.lastSent(),
                context,
                storageQuota);
        session.mayPickAgain = attempt.namesNoRoom() && !creates;
        attempt.session = session;
        boolean caughtUp = updater.add(session, since);

        RoomLifecycle.Join join = new RoomLifecycle.Join(
                connection, request.mode() != ClientMessage.Mode.CREATE, request.mode() != ClientMessage.Mode.JOIN);
        Resumption resumption = new Resumption(since, resume.lastSent(), caughtUp, since < seated);
        session.join(join, done -> {
            picker.countJoining(room.name(), -1);
            if (!attempt.client.closed) {
                joined(attempt, session, done, room, resumption, creates);
            }
        });
        return true;
    }

    /**
     * What a client brings from an earlier connection.
     *
     * @param caughtUp whether this mirror still had all the notices that it has missed
     * @param newSeat whether it lost its seat meanwhile
     */
    private record Resumption(long sinceMicros, long lastSent, boolean caughtUp, boolean newSeat) {}

    /** The room is on this thread, at the end of the turn in which the join ran. */
    private void joined(
            JoinAttempt attempt,
            Session session,
            PendingCommand join,
            Room room,
            Resumption resumption,
            boolean created) {
        RuleResult result = join.result();
        if (result != null && result.outcome() == Outcome.APPLIED) {
            if (created) {
                storageQuota.roomCreated(session.account);
            }
            Stamp stamp = requireNonNull(join.stamp());
            tentative.put(stamp, session);
            session.welcome(room.watch(attempt.player, views), stamp.cut());
            attempt.client.session = session;
            attempt.client.attempt = null;
            attempt.client.socket.send(
                    welcome(attempt, session, room, resumption).encode());
            return;
        }

        String reason = reasonOf(result == null ? null : result.cause());
        attempt.tried.add(room.name());
        // If a new room turns a player away, so will the next. And a join that ran away would do so in every room.
        boolean mayRetry = attempt.namesNoRoom()
                && result != null
                && result.outcome() == Outcome.REJECTED
                && (!created || REFUSALS.containsKey(reason));
        if (mayRetry && !reason.equals(RoomLifecycle.OUTDATED) && picker.hasAnother(attempt)) {
            attempt.session = null;
            updater.remove(session);
            session.end(true);
            begin(attempt);
        } else {
            manager.dismiss(attempt.client, REFUSALS.getOrDefault(reason, Farewell.REJECTED), reason);
        }
    }

    private ServerMessage.Welcome welcome(JoinAttempt attempt, Session session, Room room, Resumption resumption) {
        long now = context.stamper().micros();
        long unknown = now - resumption.sinceMicros > RoomLifecycle.RESUMPTION.toNanos() / 1_000
                ? resumption.lastSent
                : resumption.caughtUp ? 0 : session.lastNumberIn(room.timeline().finalState());
        // Another client of this player may have sent commands since this one's last, which this mirror may not know
        // yet.
        long next = 1
                + Math.max(
                        resumption.lastSent,
                        Math.max(now, session.lastNumberIn(room.timeline().known())));
        SessionSettings settings = manager.settings();
        return new ServerMessage.Welcome(
                attempt.player,
                room.name(),
                attempt.token,
                context.mirror(),
                settings.addresses(),
                now,
                settings.updateMicros(),
                resumption.sinceMicros,
                next,
                unknown,
                !resumption.caughtUp || resumption.newSeat,
                views.schema());
    }

    private static String reasonOf(@Nullable Exception cause) {
        return cause instanceof Rejection rejection ? rejection.reason() : "the game failed";
    }
}
