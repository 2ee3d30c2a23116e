package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.DedupState;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.node.scheduling.RoomHandle;
import dev.mirrorwarp.core.room.Origin;
import dev.mirrorwarp.core.room.PendingCommand;
import dev.mirrorwarp.core.room.Room;
import dev.mirrorwarp.core.room.view.Viewer;
import dev.mirrorwarp.core.room.view.Views;
import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.RoomHealth;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.Refusal;
import dev.mirrorwarp.wire.protocol.ServerMessage;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client that has a seat, or hopes to keep one: passes its commands to its room, in order. */
final class Session {
    /** Numbers follow game time in microseconds, so they keep rising across connections and seats. */
    private static final long MAX_NUMBER_LEAD = 1_000_000_000;

    private static final int MAX_WAITING_BYTES = 1 << 20;

    final RoomChannel channel;
    final RoomHandle room;
    final Views views;
    final StorageQuota.Account account;
    final RoomLifecycle.Connection connection;
    final UpdateStream updates;
    final InputIntake inputs;

    /** Null until it is welcomed. */
    @Nullable
    Viewer viewer;

    /** The cut of its join. Before that is final, the final state says nothing of its seat. */
    long joinCut = Long.MAX_VALUE;

    /** When its client first joined the room. For a first join, that is a guess until the join is stamped. */
    long enteredMicros;

    /** When its leaving was stamped. */
    long leftMicros = Long.MAX_VALUE;

    /** Whether the home picked its room from those that existed. */
    boolean mayPickAgain;

    // The player's place in the room as of its last review: tentative, and then final.
    long applied;
    Op.Final lastFinal = new Op.Final(0, -1);
    RoomLifecycle.@Nullable Seat finalSeat;
    boolean finallyQuarantined;

    boolean leaving;

    private final SessionContext context;
    private final KindRules kind;
    private final StorageQuota.Meter storage;
    private final Origin origin;
    private final Key dedupKey;
    private final Key seatKey;
    private final Consumer<PendingCommand> onDone = this::done;

    /** Commands up to this one may have been stamped before, here or elsewhere. */
    private final long resentThrough;

    /** Resent commands that found the mesh overloaded, and whatever came after them. */
    private final Queue<ClientMessage.Command> waiting = new ArrayDeque<>();

    private int waitingBytes;
    private int resent;
    private long firstNewNumber;
    private long numberLead;
    private long lastNumber;
    private long reviewedMicros;
    private boolean left;

    Session(
            RoomChannel channel,
            RoomHandle room,
            Views views,
            StorageQuota.Account account,
            RoomLifecycle.Connection connection,
            UpdateStream updates,
            long resentThrough,
            SessionContext context,
            StorageQuota quota) {
        this.channel = channel;
        this.room = room;
        this.views = views;
        kind = context.rules().kindOf(room.name());
        this.account = account;
        this.connection = connection;
        this.updates = updates;
        this.resentThrough = resentThrough;
        this.context = context;
        storage = quota.meter(account, room.name());
        origin = new Origin(account.player(), true, context.stamper().micros());
        inputs = new InputIntake(
                context,
                room,
                origin,
                connection.id(),
                detail -> tell(Op.Refused.INPUT, Refusal.INVALID, Notice.readable(detail)));
        dedupKey = Key.commandNumberOf(account.player());
        seatKey = context.rules().table(RoomLifecycle.SEATS).key(account.player());
        room.hold();
    }

    PlayerId player() {
        return account.player();
    }

    /** Reads the player's place, unless nothing has happened that could change it. In a room that only steps, little does. */
    void review(Room shown, long finalMicros) {
        if (shown.playersChangedMicros() >= reviewedMicros) {
            reviewedMicros = context.stamper().lastMicros();
            applied = lastNumberIn(shown.timeline().known());
        }
        if (lastFinal.micros() == finalMicros) {
            return;
        }
        long number = lastFinal.number();
        if (shown.playersChangedMicros() >= lastFinal.micros()) {
            RowSource settled = shown.timeline().finalState();
            number = lastNumberIn(settled);
            finalSeat = seatIn(settled);
            finallyQuarantined = RoomHealth.in(settled).isQuarantined();
        }
        lastFinal = new Op.Final(number, finalMicros);
    }

    long lastNumberIn(RowSource rows) {
        return DedupState.of(rows.read(dedupKey)).number();
    }

    RoomLifecycle.@Nullable Seat seatIn(RowSource rows) {
        Value value = rows.read(seatKey);
        return value == null
                ? null
                : value.as(context.rules().table(RoomLifecycle.SEATS).values());
    }

    void join(RoomLifecycle.Join join, Consumer<PendingCommand> listener) {
        post(PendingCommand.forced(context.rules(), origin, join)
                .capped(storage.isExhausted())
                .onDone(onDone.andThen(listener)));
    }

    /** {@code numberLead} is how far the player's command numbers are ahead of game time already. */
    void welcome(Viewer viewer, long joinCut, long numberLead, ServerMessage.Welcome welcome) {
        this.numberLead = numberLead;
        this.viewer = viewer;
        this.joinCut = joinCut;
        enteredMicros = welcome.enteredMicros();
        firstNewNumber = welcome.nextNumber();
        updates.welcome(welcome);
    }

    /** Whether a number that has applied is above all that this client has used, so that its next would count as a repeat. */
    boolean isOvertaken() {
        return applied >= firstNewNumber && applied > lastNumber;
    }

    /** Whether a command is one of those that a client sends again all at once, which the rate limit spares. */
    boolean isResent(ClientMessage.Command command) {
        return command.number() <= resentThrough;
    }

    /**
     * Takes a command.
     *
     * @throws MalformedException if no well-behaved client would have sent it
     */
    void receive(ClientMessage.Command command, boolean withinRate, long gameMicros) {
        if (leaving || command.number() <= lastNumber || command.number() > gameMicros + numberLead + MAX_NUMBER_LEAD) {
            throw new MalformedException("a command's number is out of order");
        }
        if (isResent(command) && ++resent > ClientMessage.MAX_PENDING) {
            throw new MalformedException("too many commands are sent again");
        }
        lastNumber = command.number();
        if (!withinRate) {
            refuse(command, Refusal.TOO_FAST, "");
        } else if (!waiting.isEmpty() || isResent(command)) {
            waiting.add(command);
            waitingBytes += command.payload().length();
            drain();
        } else if (isAdmitted()) {
            submit(command);
        } else {
            refuse(command, Refusal.OVERLOADED, "");
        }
    }

    /** Submits what has been waiting, as far as the mesh has room. */
    void drain() {
        inputs.drain();
        while (!waiting.isEmpty() && isAdmitted()) {
            waitingBytes -= waiting.element().payload().length();
            submit(waiting.remove());
        }
        if (leaving && !left && waiting.isEmpty()) {
            left = true;
            post(PendingCommand.forced(context.rules(), origin, new RoomLifecycle.Leave(connection.id()))
                    .onDone(this::left));
        }
    }

    boolean isSwamped() {
        return waiting.size() > ClientMessage.MAX_PENDING || waitingBytes > MAX_WAITING_BYTES;
    }

    /** The session is over. Unless the player has left or {@code leaves} now, their grace period begins. */
    void end(boolean leaves) {
        if (!left) {
            Record last = leaving || leaves
                    ? new RoomLifecycle.Leave(connection.id())
                    : new RoomLifecycle.Away(connection.id());
            post(PendingCommand.forced(context.rules(), origin, last));
        }
        Viewer watching = viewer;
        if (watching != null) {
            context.scheduler().visit(room, visited -> visited.unwatch(watching));
        }
        room.release();
    }

    private void left(PendingCommand leave) {
        Stamp stamp = leave.stamp();
        if (stamp != null) {
            leftMicros = stamp.micros();
        }
    }

    private boolean isAdmitted() {
        return context.admission().admits(room.name(), context.stamper().micros());
    }

    private void submit(ClientMessage.Command command) {
        if (!kind.isForPlayers(command.type())) {
            refuse(command, Refusal.INVALID, "there is no such command");
            return;
        }
        PendingCommand.Kind kind = isResent(command) ? PendingCommand.Kind.RESENT : PendingCommand.Kind.CHECKED;
        post(new PendingCommand(origin, command.number(), command.type(), command.payload(), kind)
                .capped(storage.isExhausted())
                .onDone(onDone));
    }

    private void done(PendingCommand command) {
        storage.ran(command);
        if (command.kind() == PendingCommand.Kind.CHECKED) {
            switch (command.verdict()) {
                case ACCEPTED -> {}
                case STARTING, OVERLOADED -> tell(command.number(), Refusal.OVERLOADED, "");
                case DENIED -> tell(command.number(), Refusal.DENIED, "");
                case TOO_LARGE -> tell(command.number(), Refusal.INVALID, "it is too large");
                case MALFORMED -> tell(command.number(), Refusal.INVALID, Notice.readable(command.detail()));
            }
        }
    }

    private void refuse(ClientMessage.Command command, Refusal reason, String detail) {
        if (isResent(command)) {
            // Its first copy may yet apply. Whichever is first in the one history decides.
            post(PendingCommand.of(
                    context.rules(), origin, command.number(), new RoomLifecycle.Pass(), PendingCommand.Kind.FORCED));
        } else {
            tell(command.number(), reason, detail);
        }
    }

    private void tell(long number, Refusal reason, String detail) {
        Bytes op = new Op.Refused(number, number, reason, detail)
                .write(new ByteWriter())
                .toBytes();
        updates.add(new Notice(
                room.name(), Audience.only(player()), context.stamper().micros(), op));
    }

    private void post(PendingCommand command) {
        context.scheduler().submit(room, command);
    }
}
