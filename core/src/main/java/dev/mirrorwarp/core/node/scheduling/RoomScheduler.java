package dev.mirrorwarp.core.node.scheduling;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Placeholder;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.health.BrokenInvariant;
import dev.mirrorwarp.core.link.EncodedEvent;
import dev.mirrorwarp.core.link.clock.Stamper;
import dev.mirrorwarp.core.room.PendingCommand;
import dev.mirrorwarp.core.room.Room;
import dev.mirrorwarp.core.room.RoomTurn;
import dev.mirrorwarp.core.room.TurnInput;
import dev.mirrorwarp.core.room.TurnOutput;
import dev.mirrorwarp.core.rules.GameRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Gives turns to the rooms that have work, and takes in what they did. Only the mirror's thread calls it.
 *
 * <p>It never waits for a room. One that is slow, or stuck in a rule, simply does not come back for a while: its mail piles
 * up, and the next cut waits for it, but every other room goes on.
 */
public final class RoomScheduler {
    /** The rest of the mirror, as the scheduler sees it. */
    public interface Host {
        /** Timers up to this game time are due. */
        long timerMicros();

        /** Every command before this time has been posted to its room. */
        long arrivedMicros();

        long finalCut();

        /** The size past which a room is refused growth now. */
        long maxRoomBytes();

        /** The names of the other active mirrors. */
        Set<String> peers();

        /** Whether a room may make events now. */
        boolean mayStamp(RoomHandle room);

        /** There is a new request for a ruling, or a new long load, of which the peers should hear at once. */
        void onNews();

        /** Acts on a turn that has ended. The room is on the mirror's thread until this returns. */
        void returned(RoomHandle handle, Room room, RoomTurn turn, boolean inThisEpoch);
    }

    private record Return(RoomHandle handle, RoomTurn turn, Shard shard, long epoch, long sentMicros, boolean queued) {}

    /** The share of a thread above which a room is heavy, and for how long it must have had it. */
    private static final int HEAVY_DIVISOR = 4;

    private static final long HEAVY_MICROS = 1_000_000;

    /** A room that has taken this many turns to load is a large one. */
    private static final int LONG_LOAD_TURNS = 16;
    /** A turn with fewer ahead of it is not late for the other rooms' sake, however long it takes. */
    private static final int LONG_QUEUE_TURNS = 8;

    private final GameRules rules;
    private final List<Shard> shards;
    private final Stamper stamper;
    private final Host host;
    private final long soonMicros;
    private final TimerThrottle throttle = new TimerThrottle();

    private final EventBatch.Pool batches = new EventBatch.Pool();
    private final List<RoomHandle> ready = new ArrayList<>();

    /** The rooms that have a timer, or an event that was put off. */
    private final NavigableSet<RoomHandle> byDueTime =
            new TreeSet<>(Comparator.<RoomHandle>comparingLong(handle -> handle.state.dueMicros())
                    .thenComparingLong(handle -> handle.serial));

    /** The rooms whose own commands wait until they may be stamped. */
    private final Set<RoomHandle> heldBack = new LinkedHashSet<>();

    private final Set<RoomHandle> awaitingRuling = new LinkedHashSet<>();
    private final Set<RoomHandle> longLoads = new LinkedHashSet<>();

    /** Other threads add to it, under its own lock. */
    private final List<Return> returned = new ArrayList<>();

    private volatile boolean anyReturned;
    private long epoch;
    private int backlog;
    private int commands;
    private int roomsWithCommands;
    private long commandBytes;
    private long memoryBytes;

    public RoomScheduler(GameRules rules, List<Shard> shards, RoomLimits limits, Stamper stamper, Host host) {
        this.rules = rules;
        this.shards = shards;
        this.stamper = stamper;
        this.host = host;
        soonMicros = limits.sleepAfterMicros();
        // What an earlier incarnation left there is of no more use.
        shards.forEach(Shard::clear);
    }

    /** Passes on another mirror's event. */
    public void deliver(RoomHandle handle, EncodedEvent event) {
        EventBatch batch = handle.openBatch;
        if (batch == null || batch.isFull()) {
            batch = batches.take();
            post(handle, Long.MAX_VALUE, batch);
            handle.openBatch = batch;
        }
        batch.add(event);
        handle.mailCut = Math.min(handle.mailCut, event.stamp().cut());
        handle.mailEvents++;
        backlog++;
        handle.activeMicros = stamper.lastMicros();
    }

    public void deliver(RoomHandle handle, Placeholder placeholder) {
        handle.activeMicros = stamper.lastMicros();
        post(handle, placeholder.stamp().cut(), room -> room.receive(placeholder));
    }

    /** Passes on a command of which this mirror is the home. */
    public void submit(RoomHandle handle, PendingCommand command) {
        handle.activeMicros = stamper.micros();
        roomsWithCommands += handle.hasCommands() ? 0 : 1;
        handle.addCommand(command, handle.activeMicros);
        commands++;
        commandBytes += command.payloadBytes();
        // It only joins a queue, so arrivals may overtake it, and their batch stays open.
        handle.mail.add(room -> room.receive(command));
        schedule(handle);
    }

    /** Has something done at the start of a room's next turn. It may add to a cut, which then waits for that turn. */
    public void post(RoomHandle handle, long cut, Consumer<Room> mail) {
        handle.mail.add(mail);
        handle.openBatch = null;
        handle.mailCut = Math.min(handle.mailCut, cut);
        schedule(handle);
    }

    /** Shows a room to the mirror's thread: now if it is loaded and between turns, and otherwise as soon as it is. */
    public void visit(RoomHandle handle, Consumer<Room> visitor) {
        if (handle.loaded && !handle.away && handle.visits.isEmpty()) {
            visitor.accept(handle.room);
        } else {
            handle.visits.add(visitor);
        }
    }

    /** Has a room's next turn end with its view brought up to date. */
    public void refresh(RoomHandle handle) {
        handle.refreshDue = true;
        schedule(handle);
    }

    /** Gives a room a turn soon, or another if it is in one. */
    public void schedule(RoomHandle handle) {
        if (!handle.ready && !handle.away) {
            ready.add(handle);
        }
        handle.ready = true;
    }

    /** Takes in the turns that have ended. Returns false if there was none. */
    public boolean collect() {
        if (!anyReturned) {
            return false;
        }
        List<Return> turns;
        synchronized (returned) {
            turns = List.copyOf(returned);
            returned.clear();
            anyReturned = false;
        }
        turns.forEach(this::takeBack);
        return true;
    }

    /** Puts the rooms that have work on the shards. Returns false if there was none. */
    public boolean dispatch() {
        long timerMicros = host.timerMicros();
        while (!byDueTime.isEmpty() && byDueTime.first().state.dueMicros() <= timerMicros) {
            RoomHandle due = requireNonNull(byDueTime.pollFirst());
            due.activeMicros = timerMicros;
            schedule(due);
        }
        if (!heldBack.isEmpty()) {
            heldBack.stream().filter(host::mayStamp).forEach(this::schedule);
        }
        if (ready.isEmpty()) {
            return false;
        }
        long arrivedMicros = Math.min(timerMicros, host.arrivedMicros());
        ready.forEach(handle -> send(handle, timerMicros, arrivedMicros));
        ready.clear();
        return true;
    }

    /** The game time at which a room next needs a turn: 0 if one does now, or one is back. */
    public long dueMicros() {
        return anyReturned || !ready.isEmpty()
                ? 0
                : byDueTime.isEmpty() ? Long.MAX_VALUE : byDueTime.first().state.dueMicros();
    }

    /** Call when an epoch begins. The cuts that turns under way settle no longer count. */
    public void beginEpoch() {
        epoch++;
    }

    /** The rulings that rooms wait for. */
    public Stream<Ruling> requests() {
        return awaitingRuling.stream().map(handle -> requireNonNull(handle.state.request()));
    }

    /** The large rooms that are being loaded for this mirror's players or commands. */
    public Stream<String> longLoads() {
        return longLoads.stream().map(RoomHandle::name);
    }

    /** How many of other mirrors' events wait to run. */
    public int backlog() {
        return backlog;
    }

    /** Ends a room's commands that have not come back, as the mirror leaves the mesh. None of them can become final. */
    public void dropCommands(RoomHandle handle) {
        while (handle.hasCommands()) {
            handle.removeCommand().drop();
        }
    }

    /** How long the busiest shard has had a turn, since this was last asked. */
    long takeBusyMicros() {
        return shards.stream()
                .mapToLong(shard -> shard.takeBusyMicros(stamper.lastMicros()))
                .max()
                .orElse(0);
    }

    /** Whether all rooms together have this many commands waiting, and this one has its even share of those. */
    boolean hasShareOf(int limit, RoomHandle handle) {
        return commands >= limit && (long) handle.commandCount() * roomsWithCommands >= limit;
    }

    long commandBytes() {
        return commandBytes;
    }

    /** About what the rooms that are awake take in memory. */
    long memoryBytes() {
        return memoryBytes;
    }

    /** Whether a room has lately taken much of a thread. */
    boolean isHeavy(RoomHandle handle) {
        return handle.busyMicros - stamper.lastMicros() > HEAVY_MICROS;
    }

    void add(RoomHandle handle) {
        memoryBytes += handle.state.memoryBytes();
        schedule(handle);
    }

    void remove(RoomHandle handle) {
        byDueTime.remove(handle);
        memoryBytes -= handle.state.memoryBytes();
    }

    private void send(RoomHandle handle, long timerMicros, long arrivedMicros) {
        byDueTime.remove(handle);
        heldBack.remove(handle);
        handle.ready = false;
        handle.away = true;
        TurnInput input;
        if (handle.loaded) {
            input = new TurnInput(
                    timerMicros,
                    arrivedMicros,
                    host.finalCut(),
                    handle.mail,
                    host.mayStamp(handle),
                    handle.refreshDue,
                    host.maxRoomBytes(),
                    throttle.minDelayMicros(stamper.lastMicros()),
                    host.peers());
            // Any turn may stamp an event, from now on.
            handle.turnCut = Math.min(handle.mailCut, Cuts.reachedAt(stamper.lastMicros()) + 1);
            handle.turnEvents = handle.mailEvents;
            handle.mail = new ArrayList<>();
            handle.openBatch = null;
            handle.mailCut = Long.MAX_VALUE;
            handle.mailEvents = 0;
            handle.refreshDue = false;
        } else {
            input = TurnInput.LOADING;
        }
        Shard shard = shardFor(handle);
        long inEpoch = epoch;
        long sentMicros = stamper.lastMicros();
        boolean queued = shard.load() >= LONG_QUEUE_TURNS;
        shard.dispatched(sentMicros);
        shard.add(new RoomTurn(
                handle.room, input, turn -> handBack(new Return(handle, turn, shard, inEpoch, sentMicros, queued))));
    }

    /** The shard that last had the room has it in its core's cache, so the room stays there unless another has less to do. */
    private Shard shardFor(RoomHandle handle) {
        for (int number = 0; number < shards.size(); number++) {
            handle.shard = shards.get(number).load() < shards.get(handle.shard).load() ? number : handle.shard;
        }
        return shards.get(handle.shard);
    }

    private void forget(RoomHandle handle, PendingCommand command) {
        BrokenInvariant.unless(handle.removeCommand() == command, "a room takes its commands in order");
        roomsWithCommands -= handle.hasCommands() ? 0 : 1;
        commands--;
        commandBytes -= command.payloadBytes();
    }

    private void recycle(List<Consumer<Room>> mail) {
        for (Consumer<Room> item : mail) {
            if (item instanceof EventBatch batch) {
                batches.give(batch);
            }
        }
    }

    private void handBack(Return turn) {
        synchronized (returned) {
            returned.add(turn);
            anyReturned = true;
        }
    }

    private void noteNews(RoomHandle handle) {
        if (handle.state.request() == null) {
            awaitingRuling.remove(handle);
        } else {
            awaitingRuling.add(handle);
            host.onNews();
        }
        if (handle.loaded) {
            longLoads.remove(handle);
        } else if (++handle.loadingTurns >= LONG_LOAD_TURNS
                && (handle.hasCommands() || !handle.visits.isEmpty())
                && longLoads.add(handle)) {
            host.onNews();
        }
    }

    private void takeBack(Return back) {
        RoomHandle handle = back.handle;
        Room room = handle.room;
        TurnOutput output = back.turn.output();
        long now = stamper.micros();
        back.shard.returned(back.turn.elapsedMicros(), now);
        throttle.returned(back.turn, back.queued ? now - back.sentMicros - back.turn.elapsedMicros() : 0);
        handle.busyMicros = Math.min(
                now + 2 * HEAVY_MICROS, Math.max(now, handle.busyMicros) + HEAVY_DIVISOR * back.turn.elapsedMicros());

        boolean wasLoaded = handle.loaded;
        RoomHandle.State before = handle.state;
        handle.loaded = room.isLoaded();
        handle.state = handle.loaded ? RoomHandle.State.of(room, now + soonMicros) : before;
        handle.seats = output.seatsChanged() ? handle.seats.after(room, rules, now) : handle.seats;
        backlog += handle.state.backlog() - before.backlog() - handle.turnEvents;
        memoryBytes += handle.state.memoryBytes() - before.memoryBytes();
        handle.turnEvents = 0;
        recycle(back.turn.input().mail());
        handle.turnCut = Long.MAX_VALUE;
        output.commands().forEach(command -> forget(handle, command));
        noteNews(handle);

        // Still away, so that what the host asks of the room comes after the visits that were waiting.
        host.returned(handle, room, back.turn, back.epoch == epoch);
        handle.away = false;
        if (handle.ready || !wasLoaded || back.turn.wasAbandoned() || room.hasWork(back.turn.input())) {
            handle.ready = true;
            ready.add(handle);
        } else if (handle.hasCommands() && room.request() == null) {
            heldBack.add(handle);
        }
        if (handle.state.dueMicros() < Long.MAX_VALUE) {
            byDueTime.add(handle);
        }
        while (handle.loaded && !handle.visits.isEmpty()) {
            handle.visits.remove().accept(room);
        }
    }
}
