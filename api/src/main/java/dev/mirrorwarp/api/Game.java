package dev.mirrorwarp.api;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.internal.Definition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A game: its tables, and a rule for each type of event.
 *
 * <pre>{@code
 * record Move(double x, double y) {}
 * static final Table<PlayerId, Move> POSITION = Table.of("position", PlayerId.class, Move.class);
 *
 * Game game = Game.builder("walk")
 *         .table(POSITION)
 *         .command(Move.class, (move, world) -> world.put(POSITION, world.player(), move))
 *         .build();
 * }</pre>
 */
public final class Game {
    private final Definition definition;

    private Game(Definition definition) {
        this.definition = definition;
    }

    public static Builder builder(String name) {
        return new Builder(requireNonNull(name));
    }

    public String name() {
        return definition.name();
    }

    /** For the engine alone. */
    public Definition definition() {
        return definition;
    }

    /** Collects a game's parts. */
    public static final class Builder {
        private final String name;
        private int version = 1;
        private final List<Table<?, ?>> tables = new ArrayList<>();
        private final List<Definition.Command<?>> commands = new ArrayList<>();
        private final List<Definition.Guard<?, ?>> guards = new ArrayList<>();
        private final List<Definition.Timer<?>> timers = new ArrayList<>();
        private final List<Class<? extends Record>> effects = new ArrayList<>();

        private Builder(String name) {
            this.name = name;
        }

        /**
         * Sets the version, 1 by default. Raise it when a rule changes: mirrors compare declarations and versions, but
         * cannot compare code.
         */
        public Builder version(int version) {
            this.version = version;
            return this;
        }

        /** Declares a table. */
        public Builder table(Table<?, ?> table) {
            tables.add(requireNonNull(table));
            return this;
        }

        /** Declares a command that players may send. */
        public <C extends Record> Builder command(Class<C> type, Rule<C> rule) {
            commands.add(new Definition.Command<>(type, null, requireNonNull(rule)));
            return this;
        }

        /** Declares a command that players may send, if their home's check allows it. */
        public <C extends Record> Builder command(Class<C> type, Check<C> check, Rule<C> rule) {
            commands.add(new Definition.Command<>(type, requireNonNull(check), requireNonNull(rule)));
            return this;
        }

        /**
         * Voids a command if its player's row in {@code table} turns out to differ from what their home saw. Guard a
         * move by the player's life number, and a move in flight cannot undo a respawn from another mirror. Unlike a
         * read in the rule, a guard leaves the command an overwrite.
         */
        public <C extends Record> Builder guard(Class<C> type, Table<PlayerId, ?> table) {
            return guard(type, table, (command, player) -> player);
        }

        /** As {@link #guard(Class, Table)}, for the row that {@code key} names. */
        public <C extends Record, K> Builder guard(Class<C> type, Table<K, ?> table, BiFunction<C, PlayerId, K> key) {
            guards.add(new Definition.Guard<>(type, table, requireNonNull(key)));
            return this;
        }

        /** Declares a timer that rules may schedule. */
        public <T extends Record> Builder timer(Class<T> type, Rule<T> rule) {
            timers.add(new Definition.Timer<>(type, requireNonNull(rule)));
            return this;
        }

        /** Declares an effect that rules may emit. */
        public Builder effect(Class<? extends Record> type) {
            effects.add(requireNonNull(type));
            return this;
        }

        /**
         * Returns the game.
         *
         * @throws IllegalArgumentException if declarations contradict each other, or a type has no deterministic
         *     encoding (see {@link Table})
         */
        public Game build() {
            return new Game(new Definition(name, version, tables, commands, guards, timers, effects));
        }
    }
}
