package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.room.CommandIntake;
import dev.mirrorwarp.core.room.Origin;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.MalformedException;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import dev.mirrorwarp.wire.protocol.Op;
import dev.mirrorwarp.wire.protocol.Refusal;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A client that has a seat, or hopes to keep one: takes its commands in order. */
final class Session {
    /** Numbers start from the game time in microseconds, so they keep rising across connections and seats. */
    private static final long MAX_NUMBER_LEAD = 1_000_000_000;

    private static final int MAX_WAITING_BYTES = 1 << 20;

    final Client client;
    final RoomSessions hall;
    final Origin origin;
    final RoomLifecycle.Connection connection;
    final UpdateStream feed;
    final Key standing;
    final Key seat;

    private final GameRules rules;
    private final CommandIntake intake;

    /** Commands up to this one may have been stamped before, here or elsewhere. */
    private final long resentThrough;

    /** Resent commands that found the mesh overloaded, and whatever came after them. */
    private final Queue<ClientMessage.Command> waiting = new ArrayDeque<>();

    private int waitingBytes;
    private int resent;
    private long lastNumber;

    /** The stamp of its join, until that is final. */
    @Nullable
    Stamp joining;

    /** The hall's count of seat changes when the seat was last found not to be another's. */
    long seatHeldAt = -1;

    // The player's place in the last final cut, read once for each cut.
    Op.Final lastFinal = new Op.Final(0, -1);
    boolean finallySeated;

    boolean leaving;
    private boolean left;

    Session(
            Client client,
            RoomSessions hall,
            Origin origin,
            RoomLifecycle.Connection connection,
            UpdateStream feed,
            long resentThrough,
            GameRules rules,
            CommandIntake intake) {
        this.client = client;
        this.hall = hall;
        this.origin = origin;
        this.connection = connection;
        this.feed = feed;
        this.resentThrough = resentThrough;
        this.rules = rules;
        this.intake = intake;
        standing = Key.commandNumberOf(origin.player());
        seat = rules.table(RoomLifecycle.SEATS).key(origin.player());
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
        if (leaving || command.number() <= lastNumber || command.number() > gameMicros + MAX_NUMBER_LEAD) {
            throw new MalformedException("a command's number is out of order");
        }
        if (isResent(command) && ++resent > ClientMessage.MAX_PENDING) {
            throw new MalformedException("too many commands are sent again");
        }
        lastNumber = command.number();
        if (!withinRate) {
            refuse(command, Refusal.TOO_FAST, "");
        } else if (waiting.isEmpty() && !isResent(command)) {
            submit(command);
        } else {
            waiting.add(command);
            waitingBytes += command.payload().length();
            drain();
        }
    }

    /** Submits what has been waiting, as far as the mesh has room. */
    void drain() {
        while (!waiting.isEmpty() && intake.isOpen()) {
            waitingBytes -= waiting.element().payload().length();
            submit(waiting.remove());
        }
        if (leaving && !left && waiting.isEmpty()) {
            left = true;
            intake.force(origin, Header.UNNUMBERED, new RoomLifecycle.Leave(connection.id()));
        }
    }

    boolean isSwamped() {
        return waiting.size() > ClientMessage.MAX_PENDING || waitingBytes > MAX_WAITING_BYTES;
    }

    /** The connection is over. Unless the player has left, their grace period begins. */
    void end() {
        feed.close();
        if (!left) {
            Record last = leaving ? new RoomLifecycle.Leave(connection.id()) : new RoomLifecycle.Away(connection.id());
            intake.force(origin, Header.UNNUMBERED, last);
        }
    }

    private void submit(ClientMessage.Command command) {
        String fault = faultOf(command);
        if (fault != null) {
            refuse(command, Refusal.INVALID, fault);
            return;
        }
        switch (intake.submit(origin, command.number(), command.type(), command.payload())) {
            case ACCEPTED -> {}
            case STARTING, OVERLOADED -> refuse(command, Refusal.OVERLOADED, "");
            case DENIED -> refuse(command, Refusal.DENIED, "");
            case TOO_LARGE -> refuse(command, Refusal.INVALID, "it is too large");
        }
    }

    private @Nullable String faultOf(ClientMessage.Command command) {
        if (!rules.isForPlayers(command.type())) {
            return "there is no such command";
        }
        try {
            ByteReader in = command.payload().reader().finiteOnly();
            rules.commands().codec(command.type()).read(in);
            in.requireEnd();
            return null;
        } catch (MalformedException e) {
            return Notice.readable(String.valueOf(e.getMessage()));
        }
    }

    private void refuse(ClientMessage.Command command, Refusal reason, String detail) {
        if (isResent(command)) {
            // Its first copy may yet apply. Whichever is first in the one history decides.
            intake.force(origin, command.number(), new RoomLifecycle.Pass());
        } else {
            feed.add(new Op.Refused(command.number(), command.number(), reason, detail));
        }
    }
}
