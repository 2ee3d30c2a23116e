package dev.mirrorwarp.core.rules;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.Check;
import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.internal.Kind;
import dev.mirrorwarp.api.internal.Lifecycle;
import dev.mirrorwarp.api.internal.Shape;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.wire.Codec;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One kind of room, ready to run: which of the game's tables and types it has, and its rule for each. */
public final class KindRules {
    private final Kind kind;
    private final GameRules rules;
    private final BitSet foreignTables = new BitSet();

    /** By type, each with a refusal where the kind has no rule. */
    private final EventHandler[] commands;

    private final EventHandler[] timers;

    /** By type, for the commands that players may send here. */
    private final Kind.@Nullable Command<?>[] forPlayers;

    private final BitSet inspected = new BitSet();
    private final BitSet guarded = new BitSet();
    private final Map<Class<?>, EventHandler> messages = new HashMap<>();
    private final Map<Class<?>, EventHandler> returns = new HashMap<>();
    private final boolean hasRooms;
    private final @Nullable Steps steps;

    /** {@code commands} and {@code timers} have the engine's handlers, and refusals for all of the game's types. */
    KindRules(Kind kind, boolean hasRooms, GameRules rules, List<EventHandler> commands, List<EventHandler> timers) {
        this.kind = kind;
        this.hasRooms = hasRooms;
        this.rules = rules;
        this.commands = commands.toArray(EventHandler[]::new);
        this.timers = timers.toArray(EventHandler[]::new);
        forPlayers = new Kind.Command<?>[commands.size()];
        steps = kind.stepping() == null ? null : new Steps(kind.stepping());

        rules.gameTables()
                .forEach(table ->
                        foreignTables.set(table.number(), !kind.tables().contains(table.table())));
        for (Kind.Command<?> command : kind.commands()) {
            int type = rules.commands().numberOf(command.type());
            forPlayers[type] = command;
            this.commands[type] = handlerOf(command);
            inspected.set(type, command.check() != null);
        }
        kind.amendments().forEach(amendment -> inspected.set(rules.commands().numberOf(amendment.type())));
        kind.guards().forEach(guard -> guarded.set(rules.commands().numberOf(guard.type())));
        kind.serverCommands()
                .forEach(command -> this.commands[rules.commands().numberOf(command.type())] =
                        ServerCommands.ofGame(EventHandler.ofGame(command)));
        kind.timers().forEach(timer -> this.timers[rules.timers().numberOf(timer.type())] = EventHandler.ofGame(timer));
        kind.messages().forEach(message -> messages.put(message.type(), EventHandler.ofGame(message)));
        kind.returns().forEach(back -> returns.put(back.type(), handlerOf(back)));
    }

    private static <C extends Record> EventHandler handlerOf(Kind.Command<C> command) {
        return EventHandler.ofGame(new Kind.Handler<>(command.type(), command.rule()));
    }

    private static <M extends Record> EventHandler handlerOf(Kind.Return<M> back) {
        Codec<M> codec = Codec.of(back.type());
        String name = "onReturn for " + back.type().getSimpleName();
        return new EventHandler(
                back.type(),
                (payload, world) -> world.callGame(
                        name,
                        () -> back.rule()
                                .apply(
                                        codec.decode(payload),
                                        world.envelope().returned().orElseThrow(),
                                        world)));
    }

    public Kind kind() {
        return kind;
    }

    /** How the names of its rooms begin, such as {@code match:}. The default kind's have no prefix. */
    public String prefix() {
        return kind.name().isEmpty() ? "" : kind.name() + RoomNames.SEPARATOR;
    }

    public Lifecycle lifecycle() {
        return kind.lifecycle();
    }

    /** Null unless its rooms step. */
    public @Nullable Steps steps() {
        return steps;
    }

    /** False for the engine's own rooms, and for a default kind that a game with others has left blank. Nothing creates such a room. */
    public boolean hasRooms() {
        return hasRooms;
    }

    /** Whether a client may send commands of this type. */
    public boolean isForPlayers(int type) {
        return type < forPlayers.length && forPlayers[type] != null;
    }

    /** Whether commands of this type have a check or an amendment. */
    public boolean isInspected(int type) {
        return inspected.get(type);
    }

    public boolean isGuarded(int type) {
        return guarded.get(type);
    }

    /** Throws {@link MalformedException} if a command is an input whose value is not of the kind's type. It runs the game's code, unless the room is quarantined. */
    public void requireWellFormed(Record command, boolean quarantined) {
        if (command instanceof Inputs.Input input) {
            Inputs.check(input, requireNonNull(steps), rules, quarantined);
        }
    }

    /** Runs a command's check and amendment. Returns null if it is denied. Whatever they throw comes through. */
    public @Nullable Record inspect(int type, Record command, Home home) {

        if (!allows(requireNonNull(forPlayers[type]), command, home)) {
            return null;
        }
        for (Kind.Amendment<?> amendment : kind.amendments()) {
            if (amendment.type().isInstance(command)) {
                return amend(amendment, command, home);
            }
        }
        return command;
    }

    /** The row that guards a command, if any. */
    public @Nullable Key guardedKey(Record command, PlayerId player) {
        for (Kind.Guard<?, ?> guard : kind.guards()) {
            if (guard.type().isInstance(command)) {
                return keyOf(guard, command, player);
            }
        }
        return null;
    }

    EventHandler commandHandler(int type) {
        return commands[type];
    }

    EventHandler timerHandler(int type) {
        return timers[type];
    }

    @Nullable
    EventHandler messageHandler(Class<?> type) {
        return messages.get(type);
    }

    @Nullable
    EventHandler returnHandler(Class<?> type) {
        return returns.get(type);
    }

    /** Throws {@link IllegalArgumentException} for another kind's table. */
    void requireOwn(TableCodec<?, ?> table) {
        if (foreignTables.get(table.number())) {
            throw lacks("table " + table.table());
        }
    }

    /** Likewise for the table of inputs. A client sends only changes, so a held key that a rule overwrote would stay dead. */
    void requireWritable(TableCodec<?, ?> table) {
        if (steps != null && table.table() == steps.inputs()) {
            throw new IllegalArgumentException(
                    "table " + table.table() + " holds the players' inputs, which rules only read");
        }
    }

    /** Throws {@link IllegalArgumentException} for another kind's effect. */
    void requireEffect(Record effect) {
        if (!kind.effects().contains(effect.getClass())) {
            throw lacks("effect " + effect.getClass().getSimpleName());
        }
    }

    /** Likewise. */
    void requireTimer(Record timer) {
        for (Kind.Handler<?> declared : kind.timers()) {
            if (declared.type().isInstance(timer)) {
                return;
            }
        }
        throw lacks("timer " + timer.getClass().getSimpleName());
    }

    /** All that makes its rooms run as they do, as far as it is not code. */
    String describe() {
        Lifecycle rooms = kind.lifecycle();
        Stream<Class<?>> types = Stream.of(
                        kind.commands().stream().<Class<?>>map(Kind.Command::type),
                        Stream.of(kind.serverCommands(), kind.timers(), kind.messages())
                                .flatMap(List::stream)
                                .<Class<?>>map(Kind.Handler::type),
                        kind.returns().stream().<Class<?>>map(Kind.Return::type),
                        kind.effects().stream().<Class<?>>map(type -> type))
                .flatMap(each -> each);
        return Arrays.asList(
                        kind.name(),
                        kind.tables(),
                        types.map(Class::getSimpleName).toList(),
                        rooms.capacity(),
                        rooms.grace(),
                        rooms.closeAfter(),
                        rooms.createdBy(),
                        rooms.joinedBy(),
                        rooms.spectatorDelay(),
                        steps == null ? "" : steps.ticks() + " " + steps.inputs(),
                        Stream.of(rooms.options(), rooms.claims())
                                .map(type ->
                                        type == null ? "" : Shape.of(type, "").toString())
                                .toList())
                .toString();
    }

    private IllegalArgumentException lacks(String what) {
        return new IllegalArgumentException(
                (kind.name().isEmpty() ? "the game" : "kind " + kind.name()) + " declares no " + what);
    }

    private static <C extends Record> boolean allows(Kind.Command<C> declared, Record command, Home home) {
        Check<C> check = declared.check();
        return check == null || check.allows(declared.type().cast(command), home);
    }

    private static <C extends Record> C amend(Kind.Amendment<C> declared, Record command, Home home) {
        return requireNonNull(declared.function().apply(declared.type().cast(command), home));
    }

    private <C extends Record, K> Key keyOf(Kind.Guard<C, K> guard, Record command, PlayerId player) {
        return rules.table(guard.table()).key(guard.key().apply(guard.type().cast(command), player));
    }
}
