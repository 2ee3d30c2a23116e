package dev.mirrorwarp.api;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.api.internal.Definition;
import dev.mirrorwarp.api.internal.Evolution;
import dev.mirrorwarp.api.internal.Kind;
import dev.mirrorwarp.api.internal.Lifecycle;
import dev.mirrorwarp.api.internal.Stepping;
import dev.mirrorwarp.api.internal.Visibility;
import java.time.Duration;
import java.util.Collection;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A game: its tables, a rule for each type of event, and who sees what. Nothing is visible or sendable unless it is
 * declared here.
 *
 * <pre>{@code
 * record Move(double x, double y) {}
 * static final Table<PlayerId, Move> POSITION = Table.of("position", PlayerId.class, Move.class);
 *
 * Game game = Game.builder("walk")
 *         .show(POSITION, Audience.room())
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
        return new Builder(new GameDraft(requireNonNull(name)), "");
    }

    public String name() {
        return definition.name();
    }

    /**
     * For the engine alone.
     *
     * @hidden internal
     */
    public Definition definition() {
        return definition;
    }

    /**
     * Collects a game's parts. Each builder declares them for one {@linkplain #kind kind of room}, at first the default kind. The version
     * and the migrations are the whole game's.
     */
    public static final class Builder {
        private static final Pattern KIND_NAME =
                Pattern.compile("[A-Za-z][\\w-]{0," + (Kind.MAX_NAME_LENGTH - 1) + "}");

        private final GameDraft game;
        private final KindDraft kind;

        private Builder(GameDraft game, String kind) {
            this.game = game;
            this.kind = game.kinds.computeIfAbsent(kind, KindDraft::new);
        }

        /**
         * Returns a builder for the rooms named {@code name:…}, which share nothing with other kinds unless it is declared for both. Asking
         * again adds to the same kind. Rooms with other names are of the default kind, and there are none if that is left blank.
         *
         * @param name a letter, and up to 31 more letters, digits, hyphens and underscores
         */
        public Builder kind(String name) {
            if (!KIND_NAME.matcher(name).matches()) {
                throw new IllegalArgumentException(
                        "a kind's name is a letter and up to 31 more letters, digits, - and _, not \"" + name + "\"");
            }
            return new Builder(game, name);
        }

        /**
         * Sets the version, 1 by default. Raise it when a rule changes: mirrors compare declarations and versions, but
         * cannot compare code.
         */
        public Builder version(int version) {
            game.version = version;
            return this;
        }

        /**
         * Names content that the rules use and that may change between runs, such as a hash of the level files. Mirrors with different
         * revisions refuse each other. Unlike a new version, a new revision leaves the stored world as it is.
         */
        public Builder revision(String revision) {
            game.revision = requireNonNull(revision);
            return this;
        }

        /**
         * Tells clients that were built for an earlier version than this to update. By default all may play. A client that names no version
         * counts as built for version 1.
         */
        public Builder oldestClient(int version) {
            game.oldestClient = version;
            return this;
        }

        /**
         * Gives a field its value in records that were stored before it was added, and in the commands, inputs and options of clients that do not
         * know it. An {@code Optional} needs none.
         */
        public Builder fieldDefault(Class<? extends Record> type, String field, Object value) {
            game.defaults.add(new Evolution.Default(type, field, value));
            return this;
        }

        /**
         * Converts what was stored up to a version. Wherever the game now has a {@code to}, in rows, keys, pending timers and
         * unhandled effects, at any depth, the stored data is read as a {@code from}. Fields are matched by name, so {@code from}
         * is a copy of the old record under any name. Migrations chain, and may have the same type on both sides.
         */
        public <O, N> Builder migrate(int version, Class<O> from, Class<N> to, Function<O, N> conversion) {
            game.migrations.add(new Evolution.Migration<>(version, from, to, requireNonNull(conversion)));
            return this;
        }

        /** Says that what was stored under the old name of the game, or of a table, timer or effect, now goes by another. */
        public Builder renamed(String old, String current) {
            game.renamed.put(requireNonNull(old), requireNonNull(current));
            return this;
        }

        /** Discards what was stored under a table, timer or effect that the game no longer declares. */
        public Builder dropped(String name) {
            game.dropped.add(requireNonNull(name));
            return this;
        }

        /** Declares a table. No player sees it unless it is also shown. */
        public Builder table(Table<?, ?> table) {
            kind.tables.add(requireNonNull(table));
            return this;
        }

        /** Declares an index, and its table. */
        public Builder index(Index<?, ?, ?> index) {
            kind.indexes.add(index);
            return table(index.table());
        }

        /** Declares a ranking, and its table. */
        public Builder index(Ranking<?, ?, ?> ranking) {
            kind.rankings.add(ranking);
            return table(ranking.table());
        }

        /** Declares a table, and shows all its rows to an audience. */
        public <K, V> Builder show(Table<K, V> table, Audience audience) {
            if (audience instanceof Audience.Owner && table.keyType() != PlayerId.class) {
                throw new IllegalArgumentException("table " + table + " is shown to its rows' owners, but its keys are"
                        + " not players: show it with a function that names each row's audience");
            }
            requireNonNull(audience);
            return show(table, (key, value) -> audience);
        }

        /** Declares a table, and shows each row to the audience that a function of that row alone names. */
        public <K, V> Builder show(Table<K, V> table, BiFunction<K, V, Audience> audience) {
            kind.views.add(new Visibility.ByRow<>(table, requireNonNull(audience)));
            return table(table);
        }

        /**
         * Declares an index and its table, and shows each player the rows in the buckets that {@code interest} names for
         * them. That is asked again whenever the room has changed, so keep it short.
         */
        public <B> Builder showNear(Index<?, ?, B> index, BiFunction<PlayerId, State, Collection<B>> interest) {
            kind.views.add(new Visibility.ByBucket<>(index, requireNonNull(interest)));
            return index(index);
        }

        /** Shows a table's changes only once they are final, because a rollback cannot make a player unsee a card. */
        public Builder finalOnly(Table<?, ?> table) {
            kind.finalTables.add(requireNonNull(table));
            return this;
        }

        /** Delivers an effect only once it is final. */
        public Builder finalOnly(Class<? extends Record> effect) {
            kind.finalEffects.add(requireNonNull(effect));
            return this;
        }

        /** Has each home remember what it showed of a table, for up to five seconds. See {@link Home#asShownAt}. */
        public Builder history(Table<?, ?> table, Duration length) {
            kind.histories.put(requireNonNull(table), requireNonNull(length));
            return this;
        }

        /** Declares a command that players may send. */
        public <C extends Record> Builder command(Class<C> type, Rule<C> rule) {
            kind.commands.add(new Kind.Command<>(type, null, requireNonNull(rule)));
            return this;
        }

        /** Declares a command that players may send, if their home's check allows it. */
        public <C extends Record> Builder command(Class<C> type, Check<C> check, Rule<C> rule) {
            kind.commands.add(new Kind.Command<>(type, requireNonNull(check), requireNonNull(rule)));
            return this;
        }

        /**
         * Lets the home fill in a command after its check, and before it becomes an event: whom a shot hit, say, going by
         * {@linkplain Home#asShownAt what the shooter saw}. It runs once, and every mirror gets its result.
         */
        public <C extends Record> Builder amend(Class<C> type, BiFunction<C, Home, C> amendment) {
            kind.amendments.add(new Kind.Amendment<>(type, requireNonNull(amendment)));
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
            kind.guards.add(new Kind.Guard<>(type, table, requireNonNull(key)));
            return this;
        }

        /**
         * Declares a command that only the game's backend may submit. It creates its room if need be, and its rule has no {@link
         * World#player player}.
         */
        public <C extends Record> Builder serverCommand(Class<C> type, Rule<C> rule) {
            kind.serverCommands.add(new Kind.Handler<>(type, requireNonNull(rule)));
            return this;
        }

        /** Declares a timer that rules may schedule. */
        public <T extends Record> Builder timer(Class<T> type, Rule<T> rule) {
            kind.timers.add(new Kind.Handler<>(type, requireNonNull(rule)));
            return this;
        }

        /**
         * Runs a rule at a fixed rate while any player is connected to the room. It reads what each player is pressing from {@code inputs}, which
         * this declares and only the engine writes. A player has no row there until their client sets an input, nor once their connection has dropped:
         * give the table a {@linkplain Table#orElse fallback} for that. A kind has one step.
         *
         * @param perSecond 1 to 240
         */
        public <I extends Record> Builder step(int perSecond, Table<PlayerId, I> inputs, Consumer<World> rule) {
            if (kind.stepping != null) {
                throw new IllegalArgumentException("a kind has one step: call the other rules from it");
            }
            kind.stepping =
                    new Stepping(perSecond, inputs, requireNonNull(rule), Duration.ZERO, Stepping.DEFAULT_MAX_DELAY);
            return table(inputs);
        }

        /** Has every input wait this long at its home before a {@linkplain #step step} uses it. It is on its way to the other mirrors meanwhile. */
        public Builder inputDelay(Duration delay) {
            return inputDelay(delay, delay);
        }

        /**
         * Has inputs wait for as long as they take to the farthest mirror with a player of the room, within these bounds: 0 and 33 ms by default.
         * A longer delay means fewer corrections, and a slower answer.
         */
        public Builder inputDelay(Duration min, Duration max) {
            if (kind.stepping == null) {
                throw new IllegalArgumentException("an input delay needs a step: declare that first");
            }
            kind.stepping = kind.stepping.withDelay(min, max);
            return this;
        }

        /** Declares a message that rooms may {@linkplain World#send send} to this kind. If its rule rejects it or throws, it goes back. */
        public <M extends Record> Builder message(Class<M> type, Rule<M> rule) {
            kind.messages.add(new Kind.Handler<>(type, requireNonNull(rule)));
            return this;
        }

        /**
         * Sets the rule for a message that a room of this kind has sent, and that could not be delivered. If the room has closed
         * meanwhile, and the rule puts a row or sets a timer, the room is created again. Without this rule, the message is logged and dropped.
         */
        public <M extends Record> Builder onReturn(Class<M> type, ReturnRule<M> rule) {
            kind.returns.add(new Kind.Return<>(type, requireNonNull(rule)));
            return this;
        }

        /** Declares an effect that rules may emit. */
        public Builder effect(Class<? extends Record> type) {
            kind.effects.add(requireNonNull(type));
            return this;
        }

        /**
         * Declares an effect, and has a handler called with each one from this kind's rooms once it is final: off the game's
         * thread, in each room's order, and at least once on some mirror. Every mirror that is active then calls its own handler.
         * An effect stays on disk until its handler has returned.
         */
        public <E extends Record> Builder onFinal(Class<E> type, FinalHandler<E> handler) {
            game.handlers.add(new Definition.Handler<>(kind.name, type, requireNonNull(handler)));
            return effect(type);
        }

        /** Sets how many players a room holds: 1,000 by default. */
        public Builder capacity(int players) {
            kind.capacity = players;
            return this;
        }

        /** Sets how long a player whose connection has dropped stays in the room: 30 seconds by default. */
        public Builder grace(Duration grace) {
            kind.grace = requireNonNull(grace);
            return this;
        }

        /** Closes a room that has been empty this long, which deletes its rows and timers. By default rooms stay. */
        public Builder closeWhenEmptyFor(Duration time) {
            kind.closeAfter = requireNonNull(time);
            return this;
        }

        /** Sets which players create a room by joining it: anyone by default. */
        public Builder createdBy(Access access) {
            kind.createdBy = requireNonNull(access);
            return this;
        }

        /** Sets which players may join a room without a reservation: anyone by default. */
        public Builder joinedBy(Access access) {
            kind.joinedBy = requireNonNull(access);
            return this;
        }

        /**
         * Lets clients watch, up to ten minutes behind. They take no seat and send nothing. They see what is for the whole room, and every
         * bucket of a table that is {@linkplain #showNear shown near} players. By default nobody may watch.
         */
        public Builder spectators(Duration delay) {
            kind.spectatorDelay = requireNonNull(delay);
            return this;
        }

        /** Has each mirror write these rooms' final history to a file, which can be watched, verified and tested against. */
        public Builder recorded() {
            kind.recorded = true;
            return this;
        }

        /**
         * Chooses what the rules for joining {@linkplain World#claims see} of a player's token: the claims that the record's fields are named
         * after. A player whose token lacks one is refused, unless its field is an {@code Optional}. A guest has none.
         */
        public Builder claims(Class<? extends Record> type) {
            kind.claims = onlyType("claims", kind.claims, type);
            return this;
        }

        /** Adds a rule that runs when a room is created, before its first player joins. If it rejects, there is no room. */
        public Builder onCreate(Consumer<World> rule) {
            return hook(Lifecycle.Moment.CREATE, rule);
        }

        /** Adds a rule that runs when a player joins, but not when they reconnect. If it rejects, they stay out. */
        public Builder onJoin(Consumer<World> rule) {
            return hook(Lifecycle.Moment.JOIN, rule);
        }

        /** As {@link #onJoin(Consumer)}, with options that the client has to give. A kind has one type of options. */
        public <O extends Record> Builder onJoin(Class<O> type, Rule<O> rule) {
            kind.options = onlyType("options", kind.options, type);
            kind.hooks.add(new Lifecycle.Hook(
                    Lifecycle.Moment.JOIN,
                    (options, world) -> rule.apply(type.cast(requireNonNull(options)), world),
                    rule.getClass()));
            return this;
        }

        /** Adds a rule that runs each time that a spectator connects. If it rejects, they see nothing. */
        public Builder onWatch(Consumer<World> rule) {
            return hook(Lifecycle.Moment.WATCH, rule);
        }

        /** Adds a rule that runs when a player has left, or their grace period is over. */
        public Builder onLeave(Consumer<World> rule) {
            return hook(Lifecycle.Moment.LEAVE, rule);
        }

        /** Adds a rule that runs just before a room closes. */
        public Builder onClose(Consumer<World> rule) {
            return hook(Lifecycle.Moment.CLOSE, rule);
        }

        /**
         * Returns the game, with all its kinds.
         *
         * @throws IllegalArgumentException if declarations contradict each other, or a type has no deterministic
         *     encoding (see {@link Table})
         */
        public Game build() {
            return new Game(game.build());
        }

        private Builder hook(Lifecycle.Moment moment, Consumer<World> rule) {
            kind.hooks.add(new Lifecycle.Hook(moment, (options, world) -> rule.accept(world), rule.getClass()));
            return this;
        }

        private static Class<? extends Record> onlyType(
                String role, @Nullable Class<?> earlier, Class<? extends Record> type) {
            if (earlier != null && earlier != type) {
                throw new IllegalArgumentException("a kind has one type of " + role + ", not both "
                        + earlier.getSimpleName() + " and " + type.getSimpleName());
            }
            return requireNonNull(type);
        }
    }
}
