package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.api.Index;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A room's rows, as a game's code reads them. */
public class StateReader implements State {
    private final GameRules rules;
    private final RowSource source;

    public StateReader(GameRules rules, RowSource source) {
        this.rules = rules;
        this.source = source;
    }

    @Override
    public final <K, V> Optional<V> find(Table<K, V> table, K key) {
        return rules.table(table).find(source, key);
    }

    @Override
    public final <K, V> Map<K, V> scan(Table<K, V> table) {
        return rules.table(table).scan(source, null);
    }

    @Override
    public final <K, V, B> Map<K, V> scan(Index<K, V, B> index, B bucket) {
        TableCodec<K, V> table = rules.table(index.table());
        return table.scan(source, table.bucket(index, bucket));
    }

    @Override
    public final Set<PlayerId> players() {
        return scan(RoomLifecycle.SEATS).keySet();
    }
}
