package dev.mirrorwarp.api.internal;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Who sees which tables, and when. */
public record Visibility(
        List<View> views,
        List<Table<?, ?>> finalTables,
        List<Class<? extends Record>> finalEffects,
        Map<Table<?, ?>, Duration> histories) {

    private static final Duration MAX_HISTORY = Duration.ofSeconds(5);

    public sealed interface View {
        Table<?, ?> table();
    }

    public record ByRow<K, V>(Table<K, V> table, BiFunction<K, V, Audience> audience) implements View {}

    public record ByBucket<B>(Index<?, ?, B> index, BiFunction<PlayerId, State, Collection<B>> interest)
            implements View {
        @Override
        public Table<?, ?> table() {
            return index.table();
        }
    }

    public Visibility {
        Definition.requireDistinct(
                "a view of table", views.stream().map(view -> view.table().name()));
        for (Table<?, ?> table : finalTables) {
            requireShown(views, table, "is final-only");
        }
        for (Map.Entry<Table<?, ?>, Duration> history : histories.entrySet()) {
            requireShown(views, history.getKey(), "has a history");
            if (history.getValue().isNegative() || history.getValue().compareTo(MAX_HISTORY) > 0) {
                throw new IllegalArgumentException("a history is up to 5 seconds long, not " + history.getValue());
            }
        }
    }

    private static void requireShown(List<View> views, Table<?, ?> table, String claim) {
        if (views.stream().noneMatch(view -> view.table() == table)) {
            throw new IllegalArgumentException("table " + table + " " + claim + ", but is not shown");
        }
    }
}
