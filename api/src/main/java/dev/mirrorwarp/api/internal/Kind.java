package dev.mirrorwarp.api.internal;

import dev.mirrorwarp.api.Access;
import dev.mirrorwarp.api.Check;
import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Ranking;
import dev.mirrorwarp.api.ReturnRule;
import dev.mirrorwarp.api.Rule;
import dev.mirrorwarp.api.Table;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of room's declarations, known to be consistent.
 *
 * @param name empty for the game's default kind, which has the rooms that no other claims
 */
public record Kind(
        String name,
        List<Table<?, ?>> tables,
        List<Index<?, ?, ?>> indexes,
        List<Ranking<?, ?, ?>> rankings,
        List<Command<?>> commands,
        List<Handler<?>> serverCommands,
        List<Guard<?, ?>> guards,
        List<Amendment<?>> amendments,
        List<Handler<?>> timers,
        List<Handler<?>> messages,
        List<Return<?>> returns,
        List<Class<? extends Record>> effects,
        @Nullable Stepping stepping,
        Visibility visibility,
        Lifecycle lifecycle) {
    public static final int MAX_NAME_LENGTH = 32;

    public record Command<C extends Record>(
            Class<C> type, @Nullable Check<C> check, Rule<C> rule) {}

    public record Guard<C extends Record, K>(Class<C> type, Table<K, ?> table, BiFunction<C, PlayerId, K> key) {}

    public record Amendment<C extends Record>(Class<C> type, BiFunction<C, Home, C> function) {}

    public record Handler<T extends Record>(Class<T> type, Rule<T> rule) {}

    public record Return<M extends Record>(Class<M> type, ReturnRule<M> rule) {}

    public Kind {
        Definition.requireDistinct(
                "command",
                Stream.concat(
                                commands.stream().map(Command::type),
                                serverCommands.stream().map(Handler::type))
                        .map(Class::getSimpleName));
        Definition.requireDistinct("timer", timers.stream().map(timer -> timer.type.getSimpleName()));
        Definition.requireDistinct("message", messages.stream().map(message -> message.type.getSimpleName()));
        Definition.requireDistinct("onReturn for", returns.stream().map(back -> back.type.getSimpleName()));
        Definition.requireDistinct("a guard for", guards.stream().map(guard -> guard.type.getSimpleName()));
        Definition.requireDistinct(
                "an amendment for", amendments.stream().map(amendment -> amendment.type.getSimpleName()));
        for (Amendment<?> amendment : amendments) {
            if (commands.stream().noneMatch(command -> command.type == amendment.type)) {
                throw new IllegalArgumentException(
                        "the amendment for " + amendment.type.getSimpleName() + " has no command to amend");
            }
        }
        for (Class<?> effect : visibility.finalEffects()) {
            if (!effects.contains(effect)) {
                throw new IllegalArgumentException(
                        "effect " + effect.getSimpleName() + " is final-only, but is undeclared");
            }
        }
        for (Guard<?, ?> guard : guards) {
            String subject = "the guard for " + guard.type.getSimpleName();
            if (commands.stream().noneMatch(command -> command.type == guard.type)) {
                throw new IllegalArgumentException(subject + " has no command to guard");
            }
            if (!tables.contains(guard.table)) {
                throw new IllegalArgumentException(subject + " names table " + guard.table + ", which is undeclared");
            }
        }
        if (name.isEmpty() && (lifecycle.createdBy() == Access.OWNER || lifecycle.joinedBy() == Access.OWNER)) {
            throw new IllegalArgumentException("only the rooms of a named kind have an owner");
        }
    }

    /** Whether it has nothing to show and no rule to run. */
    public boolean isBlank() {
        return tables.isEmpty() && ruleClasses().findAny().isEmpty();
    }

    Stream<Class<?>> ruleClasses() {
        Stream<Object> rules = Stream.of(
                        commands.stream().<Object>map(Command::rule),
                        Stream.of(serverCommands, timers, messages)
                                .flatMap(List::stream)
                                .<Object>map(Handler::rule),
                        returns.stream().<Object>map(Return::rule),
                        Stream.ofNullable(stepping).<Object>map(Stepping::rule))
                .flatMap(each -> each);
        return Stream.concat(rules.<Class<?>>map(Object::getClass), lifecycle.ruleClasses());
    }
}
