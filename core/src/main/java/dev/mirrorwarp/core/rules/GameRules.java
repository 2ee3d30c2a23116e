package dev.mirrorwarp.core.rules;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.mirrorwarp.api.Game;
import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.Ranking;
import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.api.internal.Kind;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Secret;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game with its tables and types numbered, ready to run. Any number of threads may use it. */
public final class GameRules {
    private final Definition game;
    private final Supplier<Secret> worldSecret;
    private final IdentityHashMap<Table<?, ?>, TableCodec<?, ?>> byTable = new IdentityHashMap<>();
    private final NavigableMap<Integer, TableCodec<?, ?>> byNumber = new TreeMap<>();
    private final Map<String, KindRules> kinds = new LinkedHashMap<>();
    private final Placement placement;
    private final List<String> checkNames;
    private final RecordTypes commands;
    private final RecordTypes timers;
    private final RecordTypes effects;
    private final Set<Class<?>> messages;
    private final List<TableCodec<?, ?>> gameTables;
    private final int firstForBackend;
    private final int firstForMirrors;
    private volatile @Nullable Consumer<String> onDifference;
    private volatile @Nullable BiConsumer<String, Stamp> onRun;

    /** {@code worldSecret} makes a secret of the caller's own, when a room first wants a random number. */
    public GameRules(Game game, Supplier<Secret> worldSecret) {
        this(game, Placement.ALONE, worldSecret);
    }

    public GameRules(Game game, Placement placement, Supplier<Secret> worldSecret) {
        this.game = game.definition();
        this.placement = placement;
        this.worldSecret = worldSecret;
        add(Key.COMMAND_NUMBERS, RoomLifecycle.DEDUP_STATES);
        add(Key.SEATS, RoomLifecycle.SEATS);
        add(Key.OCCUPANCY, RoomLifecycle.OCCUPANCY);
        add(Key.ANSWERS, ServerCommands.ANSWERS);
        add(Key.HEALTH, RoomHealth.TABLE);
        add(Key.REVOCATIONS, Revocations.TABLE);
        add(Key.SENDING, Messages.LAST_DUE);
        Stream.of(
                        this.game.tables(),
                        SeatPolicy.TABLES,
                        List.of(Bans.TABLE),
                        Forwarding.TABLES,
                        Inputs.TABLES,
                        List.of(Recordings.TABLE))
                .<Table<?, ?>>flatMap(List::stream)
                .forEach(table -> add(byNumber.lastKey() + 1, table));

        gameTables =
                this.game.tables().stream().<TableCodec<?, ?>>map(this::table).toList();

        List<EventHandler> commandHandlers = new ArrayList<>(RoomLifecycle.commands());
        this.game.commands().forEach(type -> commandHandlers.add(EventHandler.refusing(type)));
        firstForBackend = commandHandlers.size();
        this.game
                .serverCommands()
                .forEach(type -> commandHandlers.add(ServerCommands.once(EventHandler.refusing(type))));
        commandHandlers.addAll(ServerCommands.commands());
        firstForMirrors = commandHandlers.size();
        Stream.of(
                        Quarantine.commands(),
                        Forwarding.commands(),
                        List.of(RoomLifecycle.watch(), Inputs.command(), Throttle.command()))
                .forEach(commandHandlers::addAll);

        // Stored timers have these numbers. New ones go at the end, so that a stored world needs no migration for them.
        List<EventHandler> timerHandlers = new ArrayList<>(RoomLifecycle.timers());
        this.game.timers().forEach(type -> timerHandlers.add(EventHandler.refusing(type)));
        timerHandlers.addAll(List.of(ServerCommands.timer(), Revocations.timer(), SeatPolicy.timer(), Bans.timer()));
        this.game.messages().stream()
                .filter(type -> !this.game.timers().contains(type))
                .forEach(type -> timerHandlers.add(EventHandler.refusing(type)));

        timerHandlers.addAll(List.of(Steps.timer(), Inputs.timer(), Throttle.timer()));
        commands = new RecordTypes("command", typesOf(commandHandlers));
        checkNames = commands.all().stream()
                .map(type -> "the check of " + type.getSimpleName())
                .toList();
        timers = new RecordTypes("timer", typesOf(timerHandlers));
        effects = new RecordTypes("effect", this.game.effects());
        messages = Set.copyOf(this.game.messages());

        for (Kind kind : this.game.kinds()) {
            boolean hasRooms = !kind.name().isEmpty()
                    || !kind.isBlank()
                    || this.game.kinds().size() == 1;
            kinds.put(kind.name(), new KindRules(kind, hasRooms, this, commandHandlers, timerHandlers));
        }
        Kind blank = Game.builder("").build().definition().kinds().get(0);
        kinds.put(RoomNames.ENGINE_KIND, new KindRules(blank, false, this, commandHandlers, timerHandlers));
    }

    private void add(int number, Table<?, ?> table) {
        Index<?, ?, ?> index = game.indexes().stream()
                .filter(each -> each.table() == table)
                .findAny()
                .orElse(null);
        Ranking<?, ?, ?> ranking = game.rankings().stream()
                .filter(each -> each.table() == table)
                .findAny()
                .orElse(null);
        TableCodec<?, ?> codec = new TableCodec<>(number, table, index, ranking);
        byTable.put(table, codec);
        byNumber.put(number, codec);
    }

    private static List<Class<? extends Record>> typesOf(List<EventHandler> handlers) {
        return handlers.stream()
                .<Class<? extends Record>>map(EventHandler::type)
                .toList();
    }

    public Definition game() {
        return game;
    }

    public Placement placement() {
        return placement;
    }

    /** The kind that a room's name gives it. */
    public KindRules kindOf(String room) {
        KindRules named = kinds.get(RoomNames.kindOf(room));
        return named != null ? named : requireNonNull(kinds.get(""));
    }

    /** The {@code onFinal} handlers that the kind of an effect's room has for it, in the order of their declaration. */
    public List<Definition.Handler<?>> handlersOf(EmittedEffect effect) {
        return game.handlers().stream()
                .filter(handler -> handler.type().isInstance(effect.value())
                        && handler.kind().equals(kindOf(effect.room()).kind().name()))
                .toList();
    }

    /** The game's kinds, and that of the engine's own rooms. */
    public Collection<KindRules> kinds() {
        return kinds.values();
    }

    /** A kind's name, for people. The engine's own is defined as a default kind, but is not the game's. */
    public String nameOf(KindRules kind) {
        return kind == kinds.get(RoomNames.ENGINE_KIND)
                ? RoomNames.ENGINE_KIND
                : kind.kind().name();
    }

    public boolean hasMessages() {
        return !messages.isEmpty();
    }

    /** The game's name, version and revision, for people. */
    public String title() {
        return game.name() + " version " + game.version()
                + (game.revision().isEmpty() ? "" : " (" + game.revision() + ")");
    }

    /** Equal for two games only if they have one title, read each other's bytes alike, and run their rooms alike. */
    public long fingerprint() {

        HashStream64 hash = Hashing.komihash5_0().hashStream().putString(title());
        hash.putString(placement.toString());
        kinds.values().forEach(kind -> hash.putString(kind.describe()));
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
        return gameTables;
    }

    public boolean isGameTable(int number) {
        return number >= Key.FIRST_GAME_TABLE && number < Key.FIRST_GAME_TABLE + gameTables.size();
    }

    /** One more than the highest number of a table. */
    public int tableCount() {
        return byNumber.lastKey() + 1;
    }

    /** A row as it came from the disk, with the bucket that its table's index gives it. */
    public Row indexed(Row row) {
        TableCodec<?, ?> table = byNumber.get(row.key().table());
        Value value = row.value();
        return table == null || value == null ? row : new Row(row.key(), table.value(row.key(), value.bytes()));
    }

    /** Names a row, for people. */
    public String describe(Key key) {
        TableCodec<?, ?> table = byNumber.get(key.table());
        return table == null ? "a timer" : "key " + table.keys().decode(key.bytes()) + " of table " + table.table();
    }

    public RecordTypes commands() {
        return commands;
    }

    /** Whether the game's backend may submit commands of this type. */
    public boolean isForBackend(int type) {
        return type >= firstForBackend && type < firstForMirrors;
    }

    /** From now on runs every rule twice, and reports one that does something else the second time. */
    public void runTwice(Consumer<String> onDifference) {
        this.onDifference = onDifference;
    }

    /** From now on tells of each run of a rule, by the name of its record. The second run of {@link #runTwice} does not count. */
    public void watchRuns(BiConsumer<String, Stamp> onRun) {
        this.onRun = onRun;
    }

    public RecordTypes timers() {
        return timers;
    }

    public RecordTypes effects() {
        return effects;
    }

    /** A secret of the caller's own. */
    public Secret worldSecret() {
        return worldSecret.get();
    }

    @Nullable
    Consumer<String> onDifference() {
        return onDifference;
    }

    @Nullable
    BiConsumer<String, Stamp> onRun() {
        return onRun;
    }

    boolean isMessage(Class<?> type) {
        return messages.contains(type);
    }

    /** Names, for the log, all the game's code that a home runs before it stamps a command of this type. */
    public String checkNameOf(int type) {
        return checkNames.get(type);
    }
}
