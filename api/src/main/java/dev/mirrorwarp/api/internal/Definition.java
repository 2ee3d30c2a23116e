package dev.mirrorwarp.api.internal;

import dev.mirrorwarp.api.FinalHandler;
import dev.mirrorwarp.api.Id;
import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.Ranking;
import dev.mirrorwarp.api.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A game's declarations, known to be consistent. Kinds may share a table or a type, which then has one name and one number in
 * the whole game.
 *
 * @param revision empty if the game names none
 * @param oldestClient the earliest version that a client may have been built for
 * @param kinds the default kind first
 */
public record Definition(
        String name,
        int version,
        String revision,
        int oldestClient,
        List<Kind> kinds,
        List<Handler<?>> handlers,
        Evolution evolution) {
    /** An {@code onFinal} handler, for one type of effect from one kind's rooms. */
    public record Handler<E extends Record>(String kind, Class<E> type, FinalHandler<E> handler) {
        public void handle(Record effect, Id id, String room) throws Exception {
            handler.handle(type.cast(effect), id, room);
        }
    }

    public Definition(
            String name,
            int version,
            String revision,
            int oldestClient,
            List<Kind> kinds,
            List<Handler<?>> handlers,
            Evolution evolution) {
        this.name = name;
        this.version = version;
        this.revision = revision;
        this.oldestClient = oldestClient;
        this.kinds = kinds;
        this.handlers = handlers;
        this.evolution = evolution;
        if (oldestClient > Math.max(0, version)) {
            throw new IllegalArgumentException("the oldest client is of version " + oldestClient
                    + ", so the game's version must be that or higher");
        }
        requireSoundTables();
        for (Evolution.Migration<?, ?> migration : evolution.migrations()) {
            if (migration.version() >= version) {
                throw new IllegalArgumentException("a migration is from version " + migration.version()
                        + ", so the game's version must be higher than that");
            }
        }
        requireRecords("command", Stream.concat(commands().stream(), serverCommands().stream()));
        requireRecords("message", messages().stream());
        // A message on its way is stored as a timer.
        requireRecords(
                "timer", Stream.concat(timers().stream(), messages().stream()).distinct());
        requireRecords("effect", effects().stream());
        for (Kind.Return<?> back : inAllKinds(Kind::returns)) {
            if (!messages().contains(back.type())) {
                throw new IllegalArgumentException(
                        back.type().getSimpleName() + " cannot come back, since no kind takes it as a message");
            }
        }
    }

    public List<Table<?, ?>> tables() {
        return inAllKinds(Kind::tables);
    }

    public List<Index<?, ?, ?>> indexes() {
        return inAllKinds(Kind::indexes);
    }

    public List<Ranking<?, ?, ?>> rankings() {
        return inAllKinds(Kind::rankings);
    }

    public List<Class<? extends Record>> commands() {
        return typesOf(Kind::commands, Kind.Command::type);
    }

    public List<Class<? extends Record>> serverCommands() {
        return typesOf(Kind::serverCommands, Kind.Handler::type);
    }

    public List<Class<? extends Record>> timers() {
        return typesOf(Kind::timers, Kind.Handler::type);
    }

    public List<Class<? extends Record>> messages() {
        return typesOf(Kind::messages, Kind.Handler::type);
    }

    public List<Class<? extends Record>> effects() {
        return inAllKinds(Kind::effects);
    }

    /** The classes of all its rules. */
    public List<Class<?>> ruleClasses() {
        return kinds.stream().flatMap(Kind::ruleClasses).toList();
    }

    private <T> List<T> inAllKinds(Function<Kind, List<T>> parts) {
        return kinds.stream().map(parts).flatMap(List::stream).distinct().toList();
    }

    private <T> List<Class<? extends Record>> typesOf(
            Function<Kind, List<T>> parts, Function<T, Class<? extends Record>> type) {
        return inAllKinds(parts).stream()
                .<Class<? extends Record>>map(type)
                .distinct()
                .toList();
    }

    private void requireSoundTables() {
        requireDistinct("table", tables().stream().map(Table::name));
        for (Table<?, ?> table : tables()) {
            Shape.of(table.keyType(), "the key of table " + table);
            Shape.of(table.valueType(), "the value of table " + table);
            if (table.name().startsWith("$")) {
                throw new IllegalArgumentException("table " + table + " has a name that is kept for the engine");
            }
        }
        requireDistinct(
                "an index of table",
                Stream.concat(
                        indexes().stream().map(index -> index.table().name()),
                        rankings().stream().map(ranking -> ranking.table().name())));
        indexes().forEach(index -> Shape.of(index.bucketType(), "the bucket of table " + index.table()));
        rankings().forEach(ranking -> Shape.of(ranking.scoreType(), "the score of table " + ranking.table()));
    }

    private static void requireRecords(String role, Stream<? extends Class<?>> types) {
        List<? extends Class<?>> all = types.toList();
        all.forEach(type -> Shape.of(type, role + " " + type.getSimpleName()));
        requireDistinct(role, all.stream().map(Class::getSimpleName));
    }

    static void requireDistinct(String role, Stream<String> names) {
        Set<String> seen = new HashSet<>();
        names.forEach(name -> {
            if (!seen.add(name)) {
                throw new IllegalArgumentException(role + " " + name + " is declared twice");
            }
        });
    }
}
