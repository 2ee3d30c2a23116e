package dev.mirrorwarp.api;

import dev.mirrorwarp.api.internal.Kind;
import dev.mirrorwarp.api.internal.Lifecycle;
import dev.mirrorwarp.api.internal.Stepping;
import dev.mirrorwarp.api.internal.Visibility;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a {@link Game.Builder} has collected for one kind of room. */
final class KindDraft {
    final String name;
    final Set<Table<?, ?>> tables = new LinkedHashSet<>();
    final Set<Index<?, ?, ?>> indexes = new LinkedHashSet<>();
    final Set<Ranking<?, ?, ?>> rankings = new LinkedHashSet<>();
    final List<Kind.Command<?>> commands = new ArrayList<>();
    final List<Kind.Handler<?>> serverCommands = new ArrayList<>();
    final List<Kind.Guard<?, ?>> guards = new ArrayList<>();
    final List<Kind.Amendment<?>> amendments = new ArrayList<>();
    final List<Kind.Handler<?>> timers = new ArrayList<>();
    final List<Kind.Handler<?>> messages = new ArrayList<>();
    final List<Kind.Return<?>> returns = new ArrayList<>();
    final Set<Class<? extends Record>> effects = new LinkedHashSet<>();

    final List<Visibility.View> views = new ArrayList<>();
    final Set<Table<?, ?>> finalTables = new LinkedHashSet<>();
    final Set<Class<? extends Record>> finalEffects = new LinkedHashSet<>();
    final Map<Table<?, ?>, Duration> histories = new LinkedHashMap<>();

    final List<Lifecycle.Hook> hooks = new ArrayList<>();
    int capacity = 1_000;
    Duration grace = Duration.ofSeconds(30);

    @Nullable
    Duration closeAfter;

    Access createdBy = Access.ANYONE;
    Access joinedBy = Access.ANYONE;
    boolean recorded;

    @Nullable
    Duration spectatorDelay;

    @Nullable
    Stepping stepping;

    @Nullable
    Class<? extends Record> options;

    @Nullable
    Class<? extends Record> claims;

    KindDraft(String name) {
        this.name = name;
    }

    Kind build() {
        return new Kind(
                name,
                List.copyOf(tables),
                List.copyOf(indexes),
                List.copyOf(rankings),
                List.copyOf(commands),
                List.copyOf(serverCommands),
                List.copyOf(guards),
                List.copyOf(amendments),
                List.copyOf(timers),
                List.copyOf(messages),
                List.copyOf(returns),
                List.copyOf(effects),
                stepping,
                new Visibility(
                        List.copyOf(views),
                        List.copyOf(finalTables),
                        List.copyOf(finalEffects),
                        new LinkedHashMap<>(histories)),
                new Lifecycle(
                        capacity,
                        grace,
                        closeAfter,
                        createdBy,
                        joinedBy,
                        spectatorDelay,
                        recorded,
                        options,
                        claims,
                        List.copyOf(hooks)));
    }
}
