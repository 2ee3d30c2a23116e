package dev.mirrorwarp.core.node.scheduling;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.room.PendingCommand;
import dev.mirrorwarp.core.room.Room;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.core.rules.StateReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The mirror's side of a room that is awake. The room itself may be on another thread, so what comes for it waits here, and
 * what the mirror knows of it is as of its last turn.
 */
public final class RoomHandle {
    private static final int MAX_WAITING_COMMANDS = 4_096;
    /** Under lasting overload, a long queue only makes every command late and slow: see {@link Admission}. */
    private static final int MAX_WAITING_IN_OVERLOAD = 256;

    /** A queue that is younger than this is only what came in one read of the sockets, and no sign that the overload lasts. */
    private static final long STANDING_MICROS = 50_000;

    private static final long MAX_WAITING_BYTES = 8 << 20;

    /** Longer than a ruling takes, so that a room which waits for one refuses nothing. */
    private static final long MAX_WAIT_MICROS = 2_000_000;

    /** About what a room without rows takes in memory. */
    private static final int EMPTY_ROOM_BYTES = 4_096;

    /** About what an event takes on a link beside its payload. */
    private static final int HEADER_BYTES = 32;

    /** What a room was like at the end of its last turn. */
    record State(
            long openCut,
            long dueMicros,
            int backlog,
            int size,
            long memoryBytes,
            long loadCut,
            boolean allFinal,
            boolean ticking,
            @Nullable Ruling request) {
        static final State LOADING =
                new State(Long.MAX_VALUE, Long.MAX_VALUE, 0, 0, EMPTY_ROOM_BYTES, 0, false, false, null);

        static State of(Room room, long soonMicros) {
            Timeline timeline = room.timeline();
            return new State(
                    room.firstOpenCut(),
                    room.dueMicros(),
                    room.backlogSize(),
                    timeline.size(),
                    EMPTY_ROOM_BYTES + timeline.memoryBytes(),
                    timeline.summary().loadCut(),
                    timeline.isAllFinal(),
                    timeline.hasGameTimerBy(soonMicros),
                    room.request());
        }
    }

    /**
     * Who is in a room, tentatively.
     *
     * @param homes the incarnations that its connected players are on
     * @param seated only for a numbered room
     * @param lastJoinMicros when this mirror last saw it gain a player
     */
    public record Seats(
            boolean exists,
            boolean quarantined,
            int taken,
            List<Long> homes,
            Set<PlayerId> seated,
            long lastJoinMicros) {
        static final Seats UNKNOWN = new Seats(false, false, 0, List.of(), Set.of(), 0);

        Seats after(Room room, GameRules rules, long gameMicros) {
            StateReader state = new StateReader(rules, room.timeline().known());
            Optional<Integer> occupancy = state.find(RoomLifecycle.OCCUPANCY, RoomLifecycle.ROOM);
            Map<PlayerId, RoomLifecycle.Seat> seats = state.scan(RoomLifecycle.SEATS);
            return new Seats(
                    occupancy.isPresent(),
                    room.health().isQuarantined(),
                    seats.size(),
                    seats.values().stream()
                            .filter(seat -> !seat.away())
                            .map(seat -> seat.connection().home())
                            .distinct()
                            .toList(),
                    RoomLifecycle.isNumbered(room.name()) ? seats.keySet() : Set.of(),
                    seats.size() > taken ? gameMicros : lastJoinMicros);
        }
    }

    final Room room;

    /** Tells rooms apart that are due at the same time. */
    final long serial;

    State state = State.LOADING;
    Seats seats = Seats.UNKNOWN;
    boolean loaded;

    int loadingTurns;

    /** When a peer last said that it is loading the room for a command. */
    long announcedMicros = Long.MIN_VALUE / 2;

    /** Whether it is in a turn, or waits on a shard for one. */
    boolean away;

    /** Whether it is listed for the next dispatch. */
    boolean ready;

    boolean refreshDue;
    int shard;

    List<Consumer<Room>> mail = new ArrayList<>();
    /** The batch in its mail that takes further events, if any. */
    @Nullable
    EventBatch openBatch;

    final Queue<Consumer<Room>> visits = new ArrayDeque<>(0);

    /** The first cut that its mail, or the turn that it is in, may add to. */
    long mailCut = Long.MAX_VALUE;

    long turnCut = Long.MAX_VALUE;

    /** How many of other mirrors' events are in its mail, and in that of its turn. */
    int mailEvents;

    int turnEvents;

    /** The last cut that it has a part in. */
    long changedCut;

    long activeMicros;

    /** The moment up to which a quarter of a thread would have done all its work. */
    long busyMicros;

    /** How many of this mirror's sessions are in it, or on their way in. */
    int holders;

    /** Its commands that are not yet stamped or refused. */
    private final Queue<PendingCommand> commands = new ArrayDeque<>(4);

    private long commandBytes;
    private long overloadedUntilMicros;

    /** What its commands have lately put on the links. It halves with each cut. */
    private long recentBytes;

    private long recentCut;

    RoomHandle(Room room, long serial, long gameMicros) {
        this.room = room;
        this.serial = serial;
        activeMicros = gameMicros;
    }

    public String name() {
        return room.name();
    }

    public Seats seats() {
        return seats;
    }

    public boolean isLoaded() {
        return loaded;
    }

    /** Whether it counts towards the limit on rooms: players are connected to it, or the game's timers keep it awake. */
    public boolean isInUse() {
        return holders > 0 || !seats.homes.isEmpty() || isLeftRunning();
    }

    /** Whether only the game's timers keep it awake. */
    public boolean isLeftRunning() {
        return state.ticking && seats.homes.isEmpty() && !seats.quarantined;
    }

    /** Keeps it awake until {@link #release}. */
    public void hold() {
        holders++;
    }

    public void release() {
        holders--;
    }

    /** The first cut that cannot be settled without another turn of this room. */
    long openCut() {
        return Math.min(state.openCut, Math.min(mailCut, turnCut));
    }

    boolean hasCommands() {
        return !commands.isEmpty();
    }

    int commandCount() {
        return commands.size();
    }

    boolean admitsCommand(long gameMicros) {
        if (commands.size() >= MAX_WAITING_COMMANDS
                || (gameMicros < overloadedUntilMicros
                        && commands.size() >= MAX_WAITING_IN_OVERLOAD
                        && gameMicros - commands.element().queuedMicros() >= STANDING_MICROS)) {
            overloadedUntilMicros = gameMicros + Admission.CALM_MICROS;
            return false;
        }
        return commands.isEmpty()
                || (commandBytes < MAX_WAITING_BYTES
                        && gameMicros - commands.element().queuedMicros() < MAX_WAIT_MICROS);
    }

    long commandBytes() {
        return commandBytes;
    }

    long recentBytes(long gameMicros) {
        return recentBytes >> Math.min(63, Cuts.reachedAt(gameMicros) - recentCut);
    }

    void addCommand(PendingCommand command, long gameMicros) {
        recentBytes = recentBytes(gameMicros) + command.payloadBytes() + HEADER_BYTES;
        recentCut = Cuts.reachedAt(gameMicros);
        commands.add(command.queuedAt(gameMicros));
        commandBytes += command.payloadBytes();
    }

    /** Commands end in the order in which they came. */
    PendingCommand removeCommand() {
        commandBytes -= commands.element().payloadBytes();
        return commands.remove();
    }
}
