package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.api.Home;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.Table;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** What one run of a check sees. */
final class Inspection implements Home {
    private final Rulebook rules;
    private final Source source;
    private final PlayerId player;
    private final Duration sinceLast;

    Inspection(Rulebook rules, Source source, PlayerId player, Duration sinceLast) {
        this.rules = rules;
        this.source = source;
        this.player = player;
        this.sinceLast = sinceLast;
    }

    @Override
    public <K, V> Optional<V> find(Table<K, V> table, K key) {
        return rules.table(table).find(source, key);
    }

    @Override
    public <K, V> Map<K, V> scan(Table<K, V> table) {
        return rules.table(table).scan(source);
    }

    @Override
    public PlayerId player() {
        return player;
    }

    @Override
    public Duration sinceLast() {
        return sinceLast;
    }
}
