package dev.mirrorwarp.core.views;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.internal.Visibility;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.Reading;
import dev.mirrorwarp.core.rules.Rulebook;
import dev.mirrorwarp.core.rules.Source;
import dev.mirrorwarp.core.rules.TableCodec;
import java.time.Duration;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** How one table is shown. */
final class Showing {
    /** Who sees a row: the room, one player, or those interested in one bucket. */
    record Channel(int table, @Nullable Object name) {
        static final Channel ROOM = new Channel(-1, null);

        static Channel of(PlayerId player) {
            return new Channel(-1, player);
        }
    }

    final TableCodec<?, ?> table;
    final boolean finalOnly;
    final long historyMicros;
    private final Rulebook rules;
    private final Visibility.View view;

    Showing(Rulebook rules, Visibility.View view) {
        Visibility visibility = rules.game().visibility();
        this.rules = rules;
        this.view = view;
        table = rules.table(view.table());
        finalOnly = visibility.finalTables().contains(view.table());
        historyMicros =
                visibility.histories().getOrDefault(view.table(), Duration.ZERO).toNanos() / 1_000;
    }

    boolean isByBucket() {
        return view instanceof Visibility.ByBucket;
    }

    /** Null if nobody sees the row. Whatever the game's function throws comes through. */
    @Nullable
    Channel channelOf(Key key, Value value) {
        return view instanceof Visibility.ByRow<?, ?> byRow
                ? channelOf(byRow, key, value)
                : new Channel(table.number(), value.bucket());
    }

    /** Adds the buckets that a player is interested in. Whatever the game's function throws comes through. */
    void addInterest(PlayerId player, Source source, Collection<Channel> channels) {
        if (view instanceof Visibility.ByBucket<?> byBucket) {
            addInterest(byBucket, player, source, channels);
        }
    }

    private <K, V> @Nullable Channel channelOf(Visibility.ByRow<K, V> byRow, Key row, Value value) {
        TableCodec<K, V> codec = rules.table(byRow.table());
        K key = codec.keys().decode(row.bytes());
        Audience audience = byRow.audience().apply(key, value.as(codec.values()));
        if (audience instanceof Audience.Owner) {
            return Channel.of((PlayerId) key);
        } else if (audience instanceof Audience.Only only) {
            return Channel.of(only.player());
        }
        return audience instanceof Audience.Room ? Channel.ROOM : null;
    }

    private <B> void addInterest(
            Visibility.ByBucket<B> byBucket, PlayerId player, Source source, Collection<Channel> channels) {
        for (B bucket : byBucket.interest().apply(player, new Reading(rules, source))) {
            channels.add(new Channel(table.number(), table.bucket(byBucket.index(), bucket)));
        }
    }
}
