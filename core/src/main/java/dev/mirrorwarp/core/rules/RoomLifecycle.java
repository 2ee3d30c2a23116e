package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.api.internal.Lifecycle;
import dev.mirrorwarp.core.event.DedupState;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Codec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rules by which rooms open, fill, empty and close. They are events like any of a game's, so two mirrors that give
 * away the last seat at once agree on who got it.
 */
public final class RoomLifecycle {

    /** A client may send its commands again for this long. Their numbers are remembered for twice as long. */
    public static final Duration RESUMPTION = Duration.ofMinutes(2);

    /**
     * One connection of a player.
     *
     * @param client chosen by the client at its start
     * @param attempt counts that client's connections
     * @param id chosen by the home
     * @param home the incarnation of the mirror
     */
    public record Connection(long client, long attempt, long id, long home) {
        /** No incarnation has this. Its seat stays connected, as in a test that starts from a recording. */
        public static final long NO_HOME = 0;
    }

    /**
     * A player's place in a room.
     *
     * @param connection the one that holds it, or last did
     * @param sinceMicros when they joined. What the room heard before that is not theirs to hear
     */
    public record Seat(Connection connection, boolean away, long sinceMicros) {}

    /** Its player connected: with a new client, or with one that {@code resumes} its stay. */
    public record Join(
            Connection connection,
            boolean mayJoin,
            boolean mayCreate,
            Optional<Revocations.Stay> resumes,
            JoinDetails details) {}

    /** A spectator has connected. The engine notes nothing, so this only asks whether they may watch. */
    public record Watch(JoinDetails details) {}

    /** Its player's connection dropped. */
    public record Away(long connection) {}

    /** Its player left. */
    public record Leave(long connection) {}

    /** Takes the number of a resent command that a check denied, so that its fate waits for the first copy's. */
    public record Pass() {}

    @StoredAs("$GraceOver")
    record GraceOver(PlayerId player) {}

    @StoredAs("$Forget")
    record Forget(PlayerId player) {}

    @StoredAs("$Close")
    record Close() {}

    /** The key of a table with one row. */
    public record Only() {}

    public static final String NO_SUCH_ROOM = "there is no such room";
    public static final String ROOM_EXISTS = "the room exists already";
    public static final String ROOM_FULL = "the room is full";
    public static final String NO_SPECTATORS = "the room takes no spectators";
    public static final String OUTDATED = "the client has connected again since";
    public static final String DENIED = "the game's check denied it";

    static final Table<PlayerId, DedupState> DEDUP_STATES =
            Table.of("$standings", PlayerId.class, DedupState.class).orElse(DedupState.NONE);
    public static final Table<PlayerId, Seat> SEATS = Table.of("$seats", PlayerId.class, Seat.class);

    /** How many seats are taken. A room exists while it has this row. */
    public static final Table<Only, Integer> OCCUPANCY = Table.of("$occupancy", Only.class, Integer.class);

    public static final Only ROOM = new Only();

    private static final String NUMBERED_PREFIX = "room-";
    private static final Pattern NUMBERED = Pattern.compile(NUMBERED_PREFIX + "[1-9][0-9]{0,17}");
    private static final Codec<Seat> SEAT_CODEC = Codec.of(Seat.class);
    private static final Key CLOSING = TimerRow.engineKeyOf("close");

    private RoomLifecycle() {}

    /** Whether a room is one of those among which a home picks for a player who names none. */
    public static boolean isNumbered(String room) {
        return numberOf(room) > 0;
    }

    /** The number of a room named like {@code room-7}, and otherwise 0. */
    public static long numberOf(String room) {
        return room.startsWith(NUMBERED_PREFIX) && NUMBERED.matcher(room).matches()
                ? Long.parseLong(room.substring(NUMBERED_PREFIX.length()))
                : 0;
    }

    public static String numbered(long number) {
        return NUMBERED_PREFIX + number;
    }

    static List<EventHandler> commands() {
        return List.of(
                EventHandler.ofEngine(Join.class, RoomLifecycle::join),
                EventHandler.ofEngine(Away.class, (away, world) -> away(away.connection, world)),
                EventHandler.ofEngine(Leave.class, RoomLifecycle::leave),
                EventHandler.ofEngine(Pass.class, (pass, world) -> {
                    throw world.reject(DENIED);
                }));
    }

    static EventHandler watch() {
        return EventHandler.ofEngine(Watch.class, RoomLifecycle::watch);
    }

    static List<EventHandler> timers() {
        return List.of(
                EventHandler.ofEngine(GraceOver.class, (over, world) -> unseat(over.player, world)),
                EventHandler.ofEngine(Forget.class, (forget, world) -> world.remove(DEDUP_STATES, forget.player)),
                EventHandler.ofEngine(Close.class, (close, world) -> close(world)));
    }

    static boolean isAway(Value seat) {
        return seat.as(SEAT_CODEC).away;
    }

    static boolean exists(State room) {
        return room.has(OCCUPANCY, ROOM);
    }

    private static void join(Join join, RuleContext world) {
        if (world.wasQuarantined()) {
            throw world.reject(Quarantine.REASON);
        }
        PlayerId player = world.player();
        Optional<Seat> seat = world.find(SEATS, player);
        Connection before = seat.map(Seat::connection).orElse(null);
        if (before != null && before.client == join.connection.client && before.attempt > join.connection.attempt) {
            throw world.reject(OUTDATED);
        }
        long nowMicros = world.stamp.micros();
        Optional<Revocations.Cause> refusal = join.resumes.isPresent()
                ? Revocations.refusal(world, player, join.connection.client, join.resumes.get(), nowMicros)
                : Revocations.refusalOfRetry(world, player, join.connection.client, join.connection.attempt);
        if (refusal.isPresent()) {
            throw world.reject(refusal.get().reason());
        }
        if (before != null && before.client != join.connection.client) {
            long enteredMicros =
                    join.resumes.map(Revocations.Stay::enteredMicros).orElse(nowMicros);
            Revocations.revoke(Revocations.of(player), enteredMicros, Revocations.Cause.REPLACED, world);
            Inputs.release(player, world);
        }
        if (before == null) {
            admit(join, world);
        }
        world.put(
                SEATS,
                player,
                new Seat(join.connection, false, seat.map(Seat::sinceMicros).orElse(nowMicros)));
        world.cancel(timerOf(player));
        Steps steps = world.kind.steps();
        if (steps != null) {
            steps.start(world);
            Inputs.restart(player, world);
        }
        if (before == null) {
            welcome(join.details, world);
        }
    }

    /** Rejects the event unless its player may have a new seat. */
    private static void admit(Join join, RuleContext world) {
        PlayerId player = world.player();
        if (!exists(world)) {
            if (!join.mayCreate
                    || !world.kind.hasRooms()
                    || !SeatPolicy.allows(world.kind.lifecycle().createdBy(), player, world.room())) {
                throw world.reject(NO_SUCH_ROOM);
            }
        } else if (!join.mayJoin && !(join.resumes.isPresent() && world.has(DEDUP_STATES, player))) {
            // Unless it has lost its seat in the very room that it made.
            throw world.reject(ROOM_EXISTS);
        }
        SeatPolicy.requireOneFor(player, world);
    }

    private static void welcome(JoinDetails details, RuleContext world) {
        PlayerId player = world.player();
        Optional<Integer> taken = world.find(OCCUPANCY, ROOM);
        world.put(OCCUPANCY, ROOM, taken.orElse(0) + 1);
        world.put(
                DEDUP_STATES,
                player,
                new DedupState(world.get(DEDUP_STATES, player).number(), true));
        world.cancel(CLOSING);
        world.joining(details);
        if (taken.isEmpty()) {
            call(Lifecycle.Moment.CREATE, "onCreate", world);
        }
        Lifecycle kind = world.kind.lifecycle();
        Class<? extends Record> type = kind.options();
        world.callGame(
                "onJoin",
                () -> kind.run(
                        Lifecycle.Moment.JOIN,
                        type == null ? null : JoinDetails.decode(details.options(), type, world),
                        world));
    }

    private static void watch(Watch watch, RuleContext world) {
        if (world.wasQuarantined()) {
            throw world.reject(Quarantine.REASON);
        }
        if (world.kind.lifecycle().spectatorDelay() == null) {
            throw world.reject(NO_SPECTATORS);
        }
        if (!exists(world)) {
            throw world.reject(NO_SUCH_ROOM);
        }
        world.joining(watch.details);
        call(Lifecycle.Moment.WATCH, "onWatch", world);
    }

    private static void call(Lifecycle.Moment moment, String name, RuleContext world) {
        world.callGame(name, () -> world.kind.lifecycle().run(moment, null, world));
    }

    /** For a moment that no rule can prevent. One that fails undoes only its own work. Returns false if a ruling keeps them from running. */
    private static boolean callEach(
            Lifecycle.Moment moment, String name, @Nullable PlayerId player, RuleContext world) {
        boolean ran = true;
        for (Lifecycle.Hook hook : world.kind.lifecycle().hooksAt(moment)) {
            ran &= !(world.regardless(
                            player, () -> world.callGame(name, () -> hook.rule().accept(null, world)))
                    instanceof RuledOutException);
        }
        return ran;
    }

    /** Creates a room with nobody in it, unless it exists. */
    static void open(RuleContext world) {
        if (!exists(world)) {
            world.put(OCCUPANCY, ROOM, 0);
            closeLater(world);
            call(Lifecycle.Moment.CREATE, "onCreate", world);
        }
    }

    static void kick(PlayerId player, RuleContext world) {
        if (!world.has(SEATS, player)) {
            throw world.reject(exists(world) ? "the player is not in the room" : NO_SUCH_ROOM);
        }
        Revocations.revoke(Revocations.of(player), world.stamp.micros(), Revocations.Cause.KICKED, world);
        SeatPolicy.release(player, world);
        unseat(player, world);
    }

    /** For a kick that found no seat. The seat may only have lapsed, and its client must not come back by itself. */
    static void keepOut(PlayerId player, RuleContext world) {
        if (world.has(OCCUPANCY, ROOM)) {
            Revocations.revoke(Revocations.of(player), world.stamp.micros(), Revocations.Cause.KICKED, world);
        }
    }

    /** Removes a room without a word to the game. */
    static void delete(Revocations.Cause cause, RuleContext world) {
        world.players().forEach(player -> vacate(player, world));
        world.cancel(CLOSING);
        SeatPolicy.clear(world);
        world.remove(Recordings.TABLE, ROOM);
        Revocations.revoke(Revocations.EVERYONE, world.stamp.micros(), cause, world);
        world.remove(OCCUPANCY, ROOM);
        world.clearGame();
    }

    private static void away(long connection, RuleContext world) {
        PlayerId player = world.player();
        Optional<Seat> seat = heldBy(connection, world).filter(held -> !held.away);
        if (seat.isPresent()) {
            world.put(SEATS, player, new Seat(seat.get().connection, true, seat.get().sinceMicros));
            world.schedule(timerOf(player), world.kind.lifecycle().grace(), new GraceOver(player));
            Inputs.release(player, world);
        }
    }

    private static void leave(Leave leave, RuleContext world) {
        if (world.wasQuarantined()) {
            // The game hears of it once the room is released, and the grace period is over.
            away(leave.connection, world);
        } else if (heldBy(leave.connection, world).isPresent()) {
            unseat(world.player(), world);
        }
    }

    private static void unseat(PlayerId player, RuleContext world) {
        int taken = world.get(OCCUPANCY, ROOM) - 1;
        vacate(player, world);
        world.put(OCCUPANCY, ROOM, taken);
        if (taken == 0) {
            closeLater(world);
        }
        callEach(Lifecycle.Moment.LEAVE, "onLeave", player, world);
    }

    private static void vacate(PlayerId player, RuleContext world) {
        world.remove(SEATS, player);
        Inputs.release(player, world);
        world.put(
                DEDUP_STATES,
                player,
                new DedupState(Math.max(world.get(DEDUP_STATES, player).number(), world.numberOf(player)), false));
        world.schedule(timerOf(player), RESUMPTION.multipliedBy(2), new Forget(player));
    }

    private static void closeLater(RuleContext world) {
        Duration closeAfter = world.kind.lifecycle().closeAfter();
        if (closeAfter != null) {
            world.schedule(CLOSING, closeAfter, new Close());
        }
    }

    /** For an operator, who has to hear if the room has not closed. */
    static void closeNow(RuleContext world) {
        if (!exists(world)) {
            throw world.reject(NO_SUCH_ROOM);
        }
        close(world);
        if (exists(world)) {
            throw world.reject("the game's onClose ran away");
        }
    }

    static void close(RuleContext world) {
        // The rows are about to go, and a limit on them must not undo what the hook sends.
        world.uncap();
        if (!callEach(Lifecycle.Moment.CLOSE, "onClose", null, world)) {
            // The room is quarantined now, and what its hook did not get to save is for the operator to delete.
            return;
        }
        world.setHealth(RoomHealth.SOUND);
        delete(Revocations.Cause.CLOSED, world);
    }

    private static Optional<Seat> heldBy(long connection, World world) {
        return world.find(SEATS, world.player()).filter(seat -> seat.connection.id == connection);
    }

    /** A player has one timer at a time: their grace period, then the wait until they are forgotten. */
    private static Key timerOf(PlayerId player) {
        return TimerRow.engineKeyOf("player " + player.name());
    }
}
