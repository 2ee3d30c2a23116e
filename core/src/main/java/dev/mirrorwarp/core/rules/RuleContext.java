package dev.mirrorwarp.core.rules;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Rejection;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.wire.Bytes;
import dev.mirrorwarp.wire.Codec;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The world that one run of a rule sees. */
final class RuleContext extends StateReader implements World {
    /** Keeps a timer that reschedules itself from starving everything else. */
    private static final long MIN_DELAY_MICROS = 1_000;

    private static final Duration MAX_DELAY = Duration.ofDays(36_500);

    private final GameRules rules;
    private final WriteBuffer draft;
    private final Stamp stamp;
    private final String room;
    private @Nullable PlayerId player;
    private @Nullable Exception tolerated;
    private final List<EmittedEffect> effects = new ArrayList<>();
    private @Nullable EventRandom dice;
    private int creations;
    private boolean touchedTimers;

    RuleContext(GameRules rules, WriteBuffer draft, Stamp stamp, String room, @Nullable PlayerId player) {
        super(rules, draft);
        this.rules = rules;
        this.draft = draft;
        this.stamp = stamp;
        this.room = room;
        this.player = player;
    }

    /** Removes a timer that has come due, or moves it on by its period. This stands even if its rule then fails. */
    void consume(Key row, TimerRow alarm) {
        long period = alarm.periodMicros();
        setTimer(
                row,
                period == 0
                        ? null
                        : new TimerRow(stamp.child(period, creations++), alarm.type(), alarm.payload(), period));
    }

    RuleResult attempt(Consumer<World> rule) {
        List<Row> before = draft.writes();
        try {
            rule.accept(this);
        } catch (Exception e) {
            return new RuleResult(
                    e instanceof Rejection ? Outcome.REJECTED : Outcome.FAILED, e, before, List.of(), false);
        } finally {
            draft.close();
        }
        List<Row> writes = draft.writes();
        boolean overwrite = !writes.isEmpty() && !draft.readAnything() && !touchedTimers && effects.isEmpty();
        return new RuleResult(Outcome.APPLIED, tolerated, writes, effects, overwrite);
    }

    /** Runs a game's rule for something that it cannot prevent. If it throws, only its own work is undone, and the exception returned. */
    @Nullable
    Exception regardless(@Nullable PlayerId player, Consumer<World> rule) {
        List<Row> before = draft.writes();
        int emitted = effects.size();
        this.player = player;
        try {
            rule.accept(this);
            return null;
        } catch (Exception e) {
            tolerated = e;
            draft.revertTo(before);
            effects.subList(emitted, effects.size()).clear();
            return e;
        }
    }

    /** Removes all of the game's rows and timers from the room. */
    void clearGame() {
        for (TableCodec<?, ?> table : rules.gameTables()) {
            draft.scan(table.number(), null).forEach(row -> draft.write(row.key(), null));
        }
        draft.scan(Key.TIMERS, null).stream()
                .map(Row::key)
                .filter(row -> !TimerRow.isEngines(row))
                .forEach(this::cancel);
    }

    void schedule(Key row, Duration delay, Record timer) {
        setTimer(row, alarm(delay, timer, false));
    }

    void cancel(Key row) {
        setTimer(row, null);
    }

    @Override
    public <K, V> void put(Table<K, V> table, K key, V value) {
        TableCodec<K, V> codec = rules.table(table);
        Key row = codec.key(key);
        draft.write(row, codec.value(row, codec.values().encode(value)));
    }

    @Override
    public <K> void remove(Table<K, ?> table, K key) {
        draft.write(rules.table(table).key(key), null);
    }

    @Override
    public PlayerId player() {
        if (player == null) {
            throw new IllegalStateException("a timer or a server command has no player: put the player in its record");
        }
        return player;
    }

    @Override
    public String room() {
        return room;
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
        return dice().fraction();
    }

    @Override
    public int random(int bound) {
        return dice().below(bound);
    }

    @Override
    public void emit(Audience audience, Record effect) {
        draft.requireOpen();
        Audience named = audience instanceof Audience.Owner ? Audience.only(player()) : requireNonNull(audience);

        int type = rules.effects().numberOf(effect);
        Codec<Record> codec = rules.effects().codec(type);
        Bytes payload = codec.encode(effect);
        effects.add(new EmittedEffect(newId(), room, named, type, payload, codec.decode(payload)));
    }

    @Override
    public void schedule(Duration delay, Record timer) {
        TimerRow alarm = alarm(delay, timer, false);
        setTimer(TimerRow.keyOf(alarm.due()), alarm);
    }

    @Override
    public void schedule(String name, Duration delay, Record timer) {
        schedule(TimerRow.keyOf(name), delay, timer);
    }

    @Override
    public void repeat(String name, Duration period, Record timer) {
        setTimer(TimerRow.keyOf(name), alarm(period, timer, true));
    }

    @Override
    public void cancel(String name) {
        cancel(TimerRow.keyOf(name));
    }

    private TimerRow alarm(Duration delay, Record timer, boolean repeats) {
        if (delay.isNegative() || delay.isZero() || delay.compareTo(MAX_DELAY) > 0) {
            throw new IllegalArgumentException("a timer's delay is positive and at most 100 years, not " + delay);
        }
        long micros = Math.max(MIN_DELAY_MICROS, delay.toNanos() / 1_000);
        int type = rules.timers().numberOf(timer);
        Bytes payload = rules.timers().codec(type).encode(timer);
        return new TimerRow(stamp.child(micros, creations++), type, payload, repeats ? micros : 0);
    }

    private void setTimer(Key row, @Nullable TimerRow alarm) {
        draft.write(row, alarm == null ? null : alarm.toValue());
        touchedTimers = true;
    }

    private EventRandom dice() {
        if (dice == null) {
            dice = rules.dice(stamp);
        }
        return dice;
    }
}
