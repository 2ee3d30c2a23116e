package dev.mirrorwarp.core.rules;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.mirrorwarp.api.Check;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.api.internal.Shape;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Codec;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A game with its tables and types numbered, ready to run. */
public final class Rulebook {
    private final Definition game;
    private final Secret worldSecret;
    private final IdentityHashMap<Table<?, ?>, TableCodec<?, ?>> tables = new IdentityHashMap<>();
    private final Types commands;
    private final Types timers;
    private final Types effects;

    public Rulebook(Game game, Secret worldSecret) {
        this.game = game.definition();
        this.worldSecret = worldSecret;
        for (Table<?, ?> table : this.game.tables()) {
            int number = Key.FIRST_GAME_TABLE + tables.size();
            tables.put(table, new TableCodec<>(number, Codec.of(table.keyType()), Codec.of(table.valueType())));
        }
        commands = new Types("command", typesOf(this.game.commands(), Definition.Command::type));
        timers = new Types("timer", typesOf(this.game.timers(), Definition.Timer::type));
        effects = new Types("effect", this.game.effects());
    }

    private static <T> List<Class<? extends Record>> typesOf(List<T> all, Function<T, Class<? extends Record>> type) {
        return all.stream().<Class<? extends Record>>map(type).toList();
    }

    /** The game's name and version, for people. */
    public String title() {
        return game.name() + " version " + game.version();
    }

    /** Equal for two games only if they have one title and read each other's bytes alike. */
    public long fingerprint() {
        HashStream64 hash = Hashing.komihash5_0().hashStream().putString(title());
        for (Table<?, ?> table : game.tables()) {
            hash.putString(table.name() + Shape.of(table.keyType(), "key") + Shape.of(table.valueType(), "value"));
        }
        List.of(commands, timers, effects).forEach(types -> types.describe(hash));
        return hash.getAsLong();
    }

    /**
     * Returns a table's number and encodings.
     *
     * @throws IllegalArgumentException if the game does not declare it
     */
    @SuppressWarnings("unchecked") // Made from this very table.
    public <K, V> TableCodec<K, V> table(Table<K, V> table) {
        TableCodec<K, V> codec = (TableCodec<K, V>) tables.get(table);
        if (codec == null) {
            throw new IllegalArgumentException("table " + table + " is not the one that the game declares, if any");
        }
        return codec;
    }

    public Types commands() {
        return commands;
    }

    Types timers() {
        return timers;
    }

    Types effects() {
        return effects;
    }

    Dice dice(Stamp stamp) {
        return new Dice(worldSecret, stamp);
    }

    /** Runs a command's check, if it has one. Whatever the check throws comes through. */
    public boolean allows(int type, Record command, PlayerId player, Duration sinceLast, Source source) {
        return allows(game.commands().get(type), command, new Inspection(this, source, player, sinceLast));
    }

    /** The row that guards a command, if any. */
    public @Nullable Key guardedKey(Record command, PlayerId player) {
        for (Definition.Guard<?, ?> guard : game.guards()) {
            if (guard.type().isInstance(command)) {
                return keyOf(guard, command, player);
            }
        }
        return null;
    }

    /** Runs a command's rule. */
    public Result run(Event event, Source source) {
        Header header = event.header();
        Definition.Command<?> command = game.commands().get(event.type());
        return new Run(this, source, header.stamp(), header.room(), header.player())
                .attempt(world -> apply(command, commands.codec(event.type()).decode(event.payload()), world));
    }

    /** Runs the timer with this stamp, unless its row no longer holds it. */
    public Result runTimer(Stamp stamp, String room, Key row, Source source) {
        Value value = source.read(row);
        Alarm alarm = value == null ? null : Alarm.of(value);
        if (alarm == null || !alarm.due().equals(stamp)) {
            return Result.CANCELLED;
        }
        Definition.Timer<?> timer = game.timers().get(alarm.type());
        Run run = new Run(this, source, stamp, room, null);
        run.consume(row, alarm);
        return run.attempt(world -> apply(timer, timers.codec(alarm.type()).decode(alarm.payload()), world));
    }

    private static <C extends Record> boolean allows(Definition.Command<C> declared, Record command, Home home) {
        Check<C> check = declared.check();
        return check == null || check.allows(declared.type().cast(command), home);
    }

    private <C extends Record, K> Key keyOf(Definition.Guard<C, K> guard, Record command, PlayerId player) {
        return table(guard.table()).key(guard.key().apply(guard.type().cast(command), player));
    }

    private static <C extends Record> void apply(Definition.Command<C> declared, Record command, World world) {
        declared.rule().apply(declared.type().cast(command), world);
    }

    private static <T extends Record> void apply(Definition.Timer<T> declared, Record timer, World world) {
        declared.rule().apply(declared.type().cast(timer), world);
    }
}
