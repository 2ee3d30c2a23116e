package dev.mirrorwarp.core.rules;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.mirrorwarp.api.Check;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.World;
import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.api.internal.Lifecycle;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A game with its tables and types numbered, ready to run.  */
public final class GameRules {
    private final Definition game;
    private final Supplier<Secret> findSecret;
    private @Nullable Secret worldSecret;
    private final IdentityHashMap<Table<?, ?>, TableCodec<?, ?>> byTable = new IdentityHashMap<>();
    private final NavigableMap<Integer, TableCodec<?, ?>> byNumber = new TreeMap<>();
    private final List<Definition.Command<?>> commandRules = new ArrayList<>();
    private final List<Definition.Timer<?>> timerRules = new ArrayList<>();
    private final BitSet inspected = new BitSet();
    private final RecordTypes commands;
    private final RecordTypes timers;
    private final RecordTypes effects;
    private final int firstForPlayers;
    private @Nullable Consumer<String> onDifference;

    /** {@code worldSecret} is asked when a rule first wants a random number. */
    public GameRules(Game game, Supplier<Secret> worldSecret) {
        this.game = game.definition();
        this.findSecret = worldSecret;
        add(Key.COMMAND_NUMBERS, RoomLifecycle.STANDINGS);
        add(Key.SEATS, RoomLifecycle.SEATS);
        add(Key.OCCUPANCY, RoomLifecycle.OCCUPANCY);
        add(Key.ANSWERS, ServerCommands.ANSWERS);
        for (int i = 0; i < this.game.tables().size(); i++) {
            add(Key.FIRST_GAME_TABLE + i, this.game.tables().get(i));
        }
        RoomLifecycle rooms = new RoomLifecycle(this.game.lifecycle());
        commandRules.addAll(rooms.commands());
        firstForPlayers = commandRules.size();
        commandRules.addAll(this.game.commands());
        commandRules.addAll(ServerCommands.commands(this, rooms));
        for (int type = 0; type < commandRules.size(); type++) {
            Definition.Command<?> command = commandRules.get(type);
            inspected.set(
                    type,
                    command.check() != null
                            || this.game.amendments().stream()
                                    .anyMatch(amendment -> amendment.type() == command.type()));
        }
        timerRules.addAll(rooms.timers());
        timerRules.addAll(this.game.timers());
        timerRules.add(ServerCommands.timer());
        commands = new RecordTypes("command", typesOf(commandRules, Definition.Command::type));
        timers = new RecordTypes("timer", typesOf(timerRules, Definition.Timer::type));
        effects = new RecordTypes("effect", this.game.effects());
    }

    private void add(int number, Table<?, ?> table) {
        Index<?, ?, ?> index = game.indexes().stream()
                .filter(each -> each.table() == table)
                .findAny()
                .orElse(null);
        TableCodec<?, ?> codec = new TableCodec<>(number, table, index);
        byTable.put(table, codec);
        byNumber.put(number, codec);
    }

    private static <T> List<Class<? extends Record>> typesOf(List<T> all, Function<T, Class<? extends Record>> type) {
        return all.stream().<Class<? extends Record>>map(type).toList();
    }

    public Definition game() {
        return game;
    }

    /** The game's name and version, for people. */
    public String title() {
        return game.name() + " version " + game.version();
    }

    /** Equal for two games only if they have one title, read each other's bytes alike, and run their rooms alike. */
    public long fingerprint() {
        Lifecycle rooms = game.lifecycle();
        HashStream64 hash = Hashing.komihash5_0().hashStream().putString(title());
        hash.putString(rooms.capacity() + " " + rooms.grace() + " " + rooms.closeAfter());
        byNumber.values().forEach(table -> hash.putString(table.describe()));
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
        TableCodec<K, V> codec = (TableCodec<K, V>) byTable.get(table);
        if (codec == null) {
            throw new IllegalArgumentException("table " + table + " is not the one that the game declares, if any");
        }
        return codec;
    }

    /** The engine's tables, apart from the timers', and the game's. */
    public Collection<TableCodec<?, ?>> tables() {
        return byNumber.values();
    }

    /** The game's own tables. */
    public Collection<TableCodec<?, ?>> gameTables() {
        return byNumber.tailMap(Key.FIRST_GAME_TABLE).values();
    }

    /** Makes the value of a row of any table from its bytes. */
    public Value value(Key key, Bytes bytes) {
        TableCodec<?, ?> table = byNumber.get(key.table());
        return table == null ? new Value(bytes, null) : table.value(key, bytes);
    }

    /** Names a row, for people. */
    public String describe(Key key) {
        TableCodec<?, ?> table = byNumber.get(key.table());
        return table == null ? "a timer" : "key " + table.keys().decode(key.bytes()) + " of table " + table.table();
    }

    public RecordTypes commands() {
        return commands;
    }

    /** Whether a client may send commands of this type. */
    public boolean isForPlayers(int type) {
        return type >= firstForPlayers
                && type < firstForPlayers + game.commands().size();
    }

    /** Whether the game's backend may submit commands of this type. */
    public boolean isForBackend(int type) {
        return type >= firstForPlayers + game.commands().size();
    }

    /** From now on runs every rule twice, and reports one that does something else the second time. */
    public void runTwice(Consumer<String> onDifference) {
        this.onDifference = onDifference;
    }

    public RecordTypes timers() {
        return timers;
    }

    public RecordTypes effects() {
        return effects;
    }

    EventRandom dice(Stamp stamp) {
        if (worldSecret == null) {
            worldSecret = findSecret.get();
        }
        return new EventRandom(worldSecret, stamp);
    }

    /** Whether commands of this type have a check or an amendment. */
    public boolean isInspected(int type) {
        return inspected.get(type);
    }

    /** Runs a command's check and amendment. Returns null if it is denied. Whatever they throw comes through. */
    public @Nullable Record inspect(int type, Record command, Home home) {
        if (!allows(commandRules.get(type), command, home)) {
            return null;
        }
        for (Definition.Amendment<?> amendment : game.amendments()) {
            if (amendment.type().isInstance(command)) {
                return amend(amendment, command, home);
            }
        }
        return command;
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
    public RuleResult run(Event event, RowSource source) {
        Header header = event.header();
        Definition.Command<?> command = commandRules.get(event.type());
        return checked(
                command.type(),
                () -> new RuleContext(this, new WriteBuffer(source), header.stamp(), header.room(), header.player())
                        .attempt(world ->
                                apply(command, commands.codec(event.type()).decode(event.payload()), world)));
    }

    /** Runs the timer with this stamp, unless its row no longer holds it. */
    public RuleResult runTimer(Stamp stamp, String room, Key row, RowSource source) {
        Value value = source.read(row);
        TimerRow alarm = value == null ? null : TimerRow.of(value);
        if (alarm == null || !alarm.due().equals(stamp)) {
            return RuleResult.CANCELLED;
        }
        Definition.Timer<?> timer = timerRules.get(alarm.type());
        return checked(timer.type(), () -> {
            RuleContext run = new RuleContext(this, new WriteBuffer(source), stamp, room, null);
            run.consume(row, alarm);
            return run.attempt(world -> apply(timer, timers.codec(alarm.type()).decode(alarm.payload()), world));
        });
    }

    private RuleResult checked(Class<?> type, Supplier<RuleResult> run) {
        RuleResult result = run.get();
        String difference = onDifference == null ? null : DeterminismCheck.difference(result, run.get(), this);
        if (onDifference != null && difference != null) {
            onDifference.accept(
                    "the rule for " + type.getSimpleName() + " is not deterministic: run again, it " + difference);
        }
        return result;
    }

    private static <C extends Record> boolean allows(Definition.Command<C> declared, Record command, Home home) {
        Check<C> check = declared.check();
        return check == null || check.allows(declared.type().cast(command), home);
    }

    private static <C extends Record> C amend(Definition.Amendment<C> declared, Record command, Home home) {
        return requireNonNull(declared.function().apply(declared.type().cast(command), home));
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
