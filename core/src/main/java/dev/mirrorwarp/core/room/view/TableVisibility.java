package dev.mirrorwarp.core.room.view;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.api.internal.Visibility;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.StateReader;
import dev.mirrorwarp.core.rules.TableCodec;
import dev.mirrorwarp.wire.ByteReader;
import dev.mirrorwarp.wire.ByteWriter;
import dev.mirrorwarp.wire.Bytes;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How one table is shown. */
final class TableVisibility {
    /** Who sees a row: the room, one player, or those interested in one bucket. */
    record Channel(int table, @Nullable Object name) {
        static final Channel ROOM = new Channel(-1, null);

        static Channel of(PlayerId player) {
            return new Channel(-1, player);
        }

        boolean isForOnePlayer() {
            return name instanceof PlayerId;
        }
    }

    final TableCodec<?, ?> table;

    /** Names the game's functions for it, for the log. */
    final String code;

    final RowEncoding encoding;
    final boolean finalOnly;
    final long historyMicros;
    private final GameRules rules;
    private final Visibility.View view;

    TableVisibility(GameRules rules, Visibility visibility, Visibility.View view) {
        this.rules = rules;
        this.view = view;
        table = rules.table(view.table());
        encoding = new RowEncoding(view.table().valueType());

        code = "the view of table " + view.table();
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

    /** Lists the buckets that a player is interested in. Whatever the game's function throws comes through. */
    Bytes interestOf(PlayerId player, RowSource source) {
        ByteWriter out = new ByteWriter(128);
        if (view instanceof Visibility.ByBucket<?> byBucket) {
            ByteWriter scratch = new ByteWriter();
            for (Object bucket : byBucket.interest().apply(player, new StateReader(rules, source))) {
                table.buckets().write(bucket, scratch.clear());
                out.unsigned(table.number()).unsigned(scratch.length()).raw(scratch);
            }
        }
        return out.toBytes();
    }

    /** The channels that a player may see, given all that {@link #interestOf} has listed for them. */
    static Set<Channel> channelsOf(PlayerId player, Bytes interest) {
        Set<Channel> channels = new LinkedHashSet<>(List.of(Channel.ROOM, Channel.of(player)));
        for (ByteReader in = interest.reader(); in.remaining() > 0; ) {
            channels.add(new Channel(in.below(Integer.MAX_VALUE), in.bytes()));
        }
        return channels;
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
}
