package dev.mirrorwarp.api.internal;

import dev.mirrorwarp.api.Check;
import dev.mirrorwarp.api.FinalHandler;
import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Rule;
import dev.mirrorwarp.api.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game's declarations, known to be consistent. */
public record Definition(
        String name,
        int version,
        List<Table<?, ?>> tables,
        List<Index<?, ?, ?>> indexes,
        List<Command<?>> commands,
        List<Command<?>> serverCommands,
        List<Guard<?, ?>> guards,
        List<Amendment<?>> amendments,
        List<Timer<?>> timers,
        List<Class<? extends Record>> effects,
        List<Handler<?>> handlers,
        Visibility visibility,
        Lifecycle lifecycle,
        Evolution evolution) {

    public record Command<C extends Record>(
            Class<C> type, @Nullable Check<C> check, Rule<C> rule) {}

    public record Guard<C extends Record, K>(Class<C> type, Table<K, ?> table, BiFunction<C, PlayerId, K> key) {}

    public record Amendment<C extends Record>(Class<C> type, BiFunction<C, Home, C> function) {}

    public record Handler<E extends Record>(Class<E> type, FinalHandler<E> handler) {
        public void handle(Record effect, Id id, String room) throws Exception {
            if (type.isInstance(effect)) {
                handler.handle(type.cast(effect), id, room);
            }
        }
    }

    public record Timer<T extends Record>(Class<T> type, Rule<T> rule) {}

    public Definition {
        requireDistinct("table", tables.stream().map(Table::name));
        for (Table<?, ?> table : tables) {
            Shape.of(table.keyType(), "the key of table " + table);
            Shape.of(table.valueType(), "the value of table " + table);
        }
        requireDistinct(
                "an index of table", indexes.stream().map(index -> index.table().name()));
        indexes.forEach(index -> Shape.of(index.bucketType(), "the bucket of table " + index.table()));
        for (Table<?, ?> table : tables) {
            if (table.name().startsWith("$")) {
                throw new IllegalArgumentException("table " + table + " has a name that is kept for the engine");
            }
        }
        for (Evolution.Migration<?, ?> migration : evolution.migrations()) {
            if (migration.version() >= version) {
                throw new IllegalArgumentException("a migration is from version " + migration.version()
                        + ", so the game's version must be higher than that");
            }
        }
        requireRecords(
                "command",
                Stream.concat(commands.stream(), serverCommands.stream()).map(Command::type));
        requireRecords("timer", timers.stream().map(Timer::type));
        requireRecords("effect", effects.stream());
        requireDistinct("a guard for", guards.stream().map(guard -> guard.type().getSimpleName()));
        requireDistinct(
                "an amendment for",
                amendments.stream().map(amendment -> amendment.type().getSimpleName()));
        for (Amendment<?> amendment : amendments) {
            if (commands.stream().noneMatch(command -> command.type() == amendment.type())) {
                throw new IllegalArgumentException(
                        "the amendment for " + amendment.type().getSimpleName() + " has no command to amend");
            }
        }
        for (Class<?> effect : visibility.finalEffects()) {
            if (!effects.contains(effect)) {
                throw new IllegalArgumentException(
                        "effect " + effect.getSimpleName() + " is final-only, but is undeclared");
            }
        }
        for (Guard<?, ?> guard : guards) {
            String subject = "the guard for " + guard.type().getSimpleName();
            if (commands.stream().noneMatch(command -> command.type() == guard.type())) {
                throw new IllegalArgumentException(subject + " has no command to guard");
            }
            if (!tables.contains(guard.table())) {
                throw new IllegalArgumentException(subject + " names table " + guard.table() + ", which is undeclared");
            }
        }
    }

    /** The classes of all its rules. */
    public List<Class<?>> ruleClasses() {
        Stream<Rule<?>> rules = Stream.concat(
                Stream.concat(commands.stream(), serverCommands.stream()).map(Command::rule),
                timers.stream().map(Timer::rule));
        return Stream.concat(rules.<Class<?>>map(Object::getClass), lifecycle.hookClasses().stream())
                .toList();
    }

    /** Whether an effect has a handler for when it is final. */
    public boolean handles(Record effect) {
        for (Handler<?> handler : handlers) {
            if (handler.type.isInstance(effect)) {
                return true;
            }
        }
        return false;
    }

    private static void requireRecords(String kind, Stream<? extends Class<?>> types) {
        List<? extends Class<?>> all = types.toList();
        all.forEach(type -> Shape.of(type, kind + " " + type.getSimpleName()));
        requireDistinct(kind, all.stream().map(Class::getSimpleName));
    }

    static void requireDistinct(String kind, Stream<String> names) {
        Set<String> seen = new HashSet<>();
        names.forEach(name -> {
            if (!seen.add(name)) {
                throw new IllegalArgumentException(kind + " " + name + " is declared twice");
            }
        });
    }
}
