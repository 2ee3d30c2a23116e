package dev.mirrorwarp.core.rules;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Rejection;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The world that one run of a rule sees. */
final class RuleContext extends StateReader implements World {
    static final String FULL = "the room has reached its size limit, or the player their allowance";

    /** Keeps a timer that reschedules itself from starving everything else. */
    static final long MIN_DELAY_MICROS = 1_000;

    static final Duration MAX_DELAY = Duration.ofDays(36_500);

    final GameRules rules;
    final KindRules kind;
    final WriteBuffer buffer;
    final Stamp stamp;

    final RuleExecutor executor;
    private final RuleGuard guard;
    private final @Nullable RuleTrace trace;
    private final String room;
    private final @Nullable Ruling ruling;
    private List<EmittedEffect> effects = List.of();

    private @Nullable PlayerId player;
    private @Nullable PlayerId commander;
    private long number = Header.UNNUMBERED;
    private @Nullable JoinDetails joinDetails;
    private @Nullable Envelope envelope;
    private boolean closing;
    private boolean capped;
    private boolean isTimer;
    private String lastCalled = "a rule";
    private @Nullable Exception tolerated;
    private @Nullable EventRandom random;
    private int creations;
    private boolean touchedTimers;

    /** For a command. */
    RuleContext(RuleExecutor executor, RuleGuard guard, RowSource source, Header header, @Nullable Ruling ruling) {
        this(executor, guard, new WriteBuffer(source, executor.guard()), header.stamp(), header.room(), ruling);
        player = header.player();
        commander = player;
        number = header.number();
        capped = header.capped();
    }

    /** For a timer. */
    RuleContext(RuleExecutor executor, RowSource source, Stamp stamp, String room, @Nullable Ruling ruling) {
        this(executor, executor.guard(), new WriteBuffer(source, executor.guard()), stamp, room, ruling);
    }

    private RuleContext(
            RuleExecutor executor,
            RuleGuard guard,
            WriteBuffer buffer,
            Stamp stamp,
            String room,
            @Nullable Ruling ruling) {
        super(executor.rules(), buffer);
        this.rules = executor.rules();
        this.kind = executor.kindOf(room);
        this.executor = executor;
        this.guard = guard;
        this.trace = executor.trace;
        this.buffer = buffer;
        this.stamp = stamp;
        this.room = room;
        this.ruling = ruling;
    }

    /** Runs a command. If it throws, it changes nothing but what its ruling does. */
    RuleResult attempt(BiConsumer<Bytes, RuleContext> action, Bytes payload) {
        if (ruling != null) {
            setHealth(health().after(ruling, true));
        }
        return run(action, payload);
    }

    /** Runs a timer that has come due. Its row goes, or moves on by its period, even if its rule then fails. */
    RuleResult fire(Key row, TimerRow timer) {
        RoomHealth health = health();
        boolean isMessage = Envelope.isOutgoing(row) || Envelope.isIncoming(row);
        if (health.isQuarantined() && !isMessage && !Inputs.isTimer(row)) {
            return run((payload, world) -> Quarantine.park(row, timer, this), timer.payload());
        }
        if (ruling != null) {
            health = health.after(ruling, false);
            setHealth(health);
        }
        capped = health.fullAt().isPresent();
        isTimer = true;
        long period = timer.periodMicros();
        setTimer(row, period == 0 ? null : timer.at(childStamp(Math.max(period, minDelayMicros()))));
        if (isMessage) {
            return run(
                    Envelope.isOutgoing(row)
                            ? (payload, world) -> Messages.depart(world)
                            : (payload, world) -> Messages.arrive(row, timer, world),
                    timer.payload());
        }
        return run(kind.timerHandler(timer.type()).action(), timer.payload());
    }

    /** Calls a rule or a hook of the game. Every call of one goes through here. */
    void callGame(String name, Runnable code) {
        callGame(name, (payload, world) -> code.run(), Bytes.EMPTY);
    }

    /** The same, even if it makes a full room larger. */
    void callGameUncapped(String name, Runnable code) {
        boolean wasCapped = capped;
        capped = false;
        try {
            callGame(name, code);
        } finally {
            capped = wasCapped;
        }
    }

    /** As {@link #callGame(String, Runnable)}, without making a closure for each event. */
    void callGame(String name, BiConsumer<Bytes, RuleContext> code, Bytes payload) {
        if (ruling != null && ruling.failsItsEvent()) {
            throw new RuledOutException(ruling);
        }
        lastCalled = name;
        if (trace != null) {
            trace.enter(name);
        }
        guard.enter(name, player);
        try {
            code.accept(payload, this);
        } catch (Error e) {
            throw Runaway.of(e, name, player);
        } finally {
            guard.exit();
            if (trace != null) {
                trace.exit();
            }
        }
        if (capped && buffer.gameGrowthBytes() > 0) {
            throw reject(FULL);
        }
    }

    /** Runs game code for something that it cannot prevent. If it throws, only its own work is undone, and the exception returned. */
    @Nullable
    Exception regardless(@Nullable PlayerId player, Runnable rule) {
        List<Row> before = buffer.writes();
        int emitted = effects.size();
        boolean wasClosing = closing;
        this.player = player;
        try {
            rule.run();
            return null;
        } catch (Exception e) {
            tolerated = e instanceof Rejection || e instanceof RuledOutException
                    ? e
                    : new HookFailure(lastCalled, player, e);
            buffer.revertTo(before);
            closing = wasClosing;
            effects = new ArrayList<>(effects.subList(0, emitted));
            return e;
        }
    }

    /** Runs game code in an empty room, and returns true if that leaves it empty. Otherwise, or if it throws, its work is undone. */
    boolean runsWithoutRows(Runnable rule) {
        capped = true;
        boolean ran = regardless(null, rule) == null;
        capped = false;
        tolerated = null;
        return ran;
    }

    /** Whether this very event ran away, as opposed to having been one of too many. */
    boolean ranAway() {
        return ruling != null && ruling.failsItsEvent() && ruling.action() != Ruling.Action.QUARANTINE_IF_SLOW_FOR_MOST;
    }

    /** Makes this the run of a message. One that has come back is let into a full room, or it would be lost. */
    void open(Envelope envelope) {
        this.envelope = envelope;
        capped &= envelope.returned().isEmpty();
    }

    Envelope envelope() {
        if (envelope == null) {
            throw new IllegalStateException("only a message has a sender");
        }
        return envelope;
    }

    void uncap() {
        capped = false;
    }

    void joining(JoinDetails details) {
        joinDetails = details;
    }

    /** The number of this command if it is that player's. The rows have it only after the command. */
    long numberOf(PlayerId other) {
        return other.equals(commander) ? number : Header.UNNUMBERED;
    }

    @Override
    <K, V> TableCodec<K, V> codecOf(Table<K, V> table) {
        TableCodec<K, V> codec = rules.table(table);
        kind.requireOwn(codec);
        return codec;
    }

    RoomHealth health() {
        return RoomHealth.in(buffer);
    }

    /** The least delay of a timer that another sets: 0 unless the room is slowed. */
    long minDelayMicros() {
        return Math.max(health().minDelayAt(stamp.micros()), Throttle.minDelayAt(buffer, stamp.micros()));
    }

    /** Whether the room was quarantined before this event, whose own ruling does not count. */
    boolean wasQuarantined() {
        return ruling == null
                ? health().isQuarantined()
                : RoomHealth.in(buffer.below()).isQuarantined();
    }

    void setHealth(RoomHealth health) {
        buffer.write(Key.ROOM_HEALTH, health.toValue());
    }

    /** Removes all of the game's rows and timers from the room. */
    void clearGame() {
        for (TableCodec<?, ?> table : rules.gameTables()) {
            buffer.scan(table.number(), null).forEach(row -> buffer.write(row.key(), null));
        }
        buffer.scan(Key.TIMERS, null).stream()
                .map(Row::key)
                .filter(row -> !TimerRow.isEngines(row))
                .forEach(this::cancel);
    }

    void schedule(Key row, Duration delay, Record timer) {
        setTimer(row, timerRow(delay, timer, false));
    }

    /** Sets one of the engine's timers for an exact time to come. */
    void scheduleAt(Key row, long micros, Record timer) {
        int type = rules.timers().numberOf(timer);
        setTimer(
                row,
                new TimerRow(
                        childStamp(micros - stamp.micros()),
                        type,
                        rules.timers().codec(type).encode(timer),
                        0));
    }

    void cancel(Key row) {
        setTimer(row, null);
    }

    /** The stamp for a timer that this event sets. */
    Stamp childStamp(long delayMicros) {
        return stamp.child(delayMicros, creations++);
    }

    void setTimer(Key row, @Nullable TimerRow timer) {
        write(row, timer == null ? null : timer.toValue());
        touchedTimers = true;
    }

    @Override
    public <K, V> void put(Table<K, V> table, K key, V value) {
        TableCodec<K, V> codec = codecOf(table);
        kind.requireWritable(codec);
        Key row = new Key(codec.number(), executor.encode(codec.keys(), key));
        write(row, codec.value(row, executor.encode(codec.values(), value)));
    }

    @Override
    public <K> void remove(Table<K, ?> table, K key) {
        TableCodec<K, ?> codec = codecOf(table);
        kind.requireWritable(codec);
        write(codec.key(key), null);
    }

    @Override
    public Rejection reject(String reason) {
        if (trace != null) {
            trace.rejected();
        }
        return World.super.reject(reason);
    }

    @Override
    public PlayerId player() {
        if (player == null) {
            throw new IllegalStateException(
                    "a step, a timer, a message or a server command has no player: put the player in its record");
        }
        return player;
    }

    @Override
    public <C extends Record> C claims(Class<C> type) {
        if (joinDetails == null) {
            throw new IllegalStateException(
                    "claims are known only while a player joins: keep what is needed in a table");
        }
        if (type != kind.lifecycle().claims()) {
            throw new IllegalArgumentException(type.getSimpleName() + " is not declared as the room's claims");
        }
        return JoinDetails.decode(joinDetails.claims(), type, this);
    }

    @Override
    public String sender() {
        return envelope().from();
    }

    @Override
    public String room() {
        return room;
    }

    @Override
    public PlayerId owner() {
        if (kind.kind().name().isEmpty()) {
            throw new IllegalStateException("only the rooms of a named kind have an owner");
        }
        return new PlayerId(RoomNames.ownerOf(room));
    }

    @Override
    public Duration time() {
        return Duration.of(stamp.micros(), ChronoUnit.MICROS);
    }

    @Override
    public Id newId() {
        return stamp.id(creations++);
    }

    @Override
    public double random() {
        return generator().fraction();
    }

    @Override
    public int random(int bound) {
        return generator().below(bound);
    }

    @Override
    public void emit(Audience audience, Record effect) {
        buffer.requireOpen();
        Audience named = audience instanceof Audience.Owner ? Audience.only(player()) : requireNonNull(audience);
        kind.requireEffect(effect);
        int type = rules.effects().numberOf(effect);
        Codec<Record> codec = rules.effects().codec(type);
        Bytes payload = codec.encode(effect);
        effects = effects.isEmpty() ? new ArrayList<>() : effects;
        effects.add(new EmittedEffect(newId(), room, named, type, payload, codec.decode(payload)));
        if (trace != null) {
            trace.emitted();
        }
    }

    @Override
    public void schedule(Duration delay, Record timer) {
        kind.requireTimer(timer);
        TimerRow row = timerRow(delay, timer, false);
        setTimer(TimerRow.keyOf(row.due()), row);
    }

    @Override
    public void schedule(String name, Duration delay, Record timer) {
        kind.requireTimer(timer);
        schedule(TimerRow.keyOf(name), delay, timer);
    }

    @Override
    public void repeat(String name, Duration period, Record timer) {
        kind.requireTimer(timer);
        setTimer(TimerRow.keyOf(name), timerRow(period, timer, true));
    }

    @Override
    public void cancel(String name) {
        cancel(TimerRow.keyOf(name));
    }

    @Override
    public void send(String room, Record message) {
        // It could make another room larger, where the player's allowance is not known.
        if (capped && number != Header.UNNUMBERED) {
            throw reject(FULL);
        }
        Messages.send(room, message, envelope == null ? Messages.FULL_ALLOWANCE : envelope.allowance(), this);
    }

    @Override
    public void reserve(PlayerId player, Duration time) {
        SeatPolicy.reserve(player, time, this);
    }

    @Override
    public void lock() {
        SeatPolicy.setLocked(true, this);
    }

    @Override
    public void unlock() {
        SeatPolicy.setLocked(false, this);
    }

    @Override
    public void close() {
        buffer.requireOpen();
        closing = true;
    }

    private void write(Key row, @Nullable Value value) {
        buffer.write(row, value);
        if (trace != null) {
            trace.wrote(row);
        }
    }

    private RuleResult run(BiConsumer<Bytes, RuleContext> action, Bytes payload) {
        List<Row> before = buffer.writes();
        try {
            action.accept(payload, this);
            if (closing && RoomLifecycle.exists(this)) {
                RoomLifecycle.close(this);
            }
        } catch (Exception e) {
            return new RuleResult(
                    e instanceof Rejection ? Outcome.REJECTED : Outcome.FAILED, e, before, List.of(), false);
        } finally {
            buffer.close();
        }
        List<Row> writes = buffer.writes();
        boolean overwrite = !writes.isEmpty() && !buffer.readAnything() && !touchedTimers && effects.isEmpty();
        return new RuleResult(Outcome.APPLIED, tolerated, writes, effects, overwrite);
    }

    private TimerRow timerRow(Duration delay, Record timer, boolean repeats) {
        if (delay.isNegative() || delay.isZero() || delay.compareTo(MAX_DELAY) > 0) {
            throw new IllegalArgumentException("a timer's delay is positive and at most 100 years, not " + delay);
        }
        long micros = Math.max(MIN_DELAY_MICROS, delay.toNanos() / 1_000);
        int type = rules.timers().numberOf(timer);
        Bytes payload = rules.timers().codec(type).encode(timer);
        return new TimerRow(
                childStamp(isTimer ? Math.max(micros, minDelayMicros()) : micros), type, payload, repeats ? micros : 0);
    }

    private EventRandom generator() {
        buffer.requireOpen();
        if (random == null) {
            random = executor.random(room, stamp);
        }
        return random;
    }
}
