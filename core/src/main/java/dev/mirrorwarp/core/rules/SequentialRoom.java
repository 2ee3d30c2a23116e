package dev.mirrorwarp.core.rules;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.DedupState;
import dev.mirrorwarp.core.event.Guard;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A room on one machine: plain maps, for running each event once in stamp order. It has no versions, placeholders or re-runs. */
public final class SequentialRoom implements RowSource {
    private record Sorted(List<RankedKey> keys, Comparator<RankedKey> order) {}

    private record Bucket(int table, Bytes name) {}

    private final Map<Integer, Map<Key, Value>> tables = new TreeMap<>();
    private final Map<Bucket, Map<Key, Value>> buckets = new HashMap<>();

    /** Each is sorted when it is first asked for, and kept so. */
    private final Map<Integer, Sorted> rankings = new HashMap<>();

    private final NavigableMap<Stamp, Key> timers = new TreeMap<>();
    private final BiConsumer<Row, @Nullable Value> onWrite;

    /** {@code onWrite} is given each row that is written, and the value that it had. */
    public SequentialRoom(BiConsumer<Row, @Nullable Value> onWrite) {
        this.onWrite = onWrite;
    }

    @Override
    public @Nullable Value read(Key key) {
        return tables.getOrDefault(key.table(), Map.of()).get(key);
    }

    @Override
    public List<Row> scan(int table, @Nullable Bytes bucket) {
        List<Row> rows = new ArrayList<>();
        (bucket == null
                        ? tables.getOrDefault(table, Map.of())
                        : buckets.getOrDefault(new Bucket(table, bucket), Map.of()))
                .forEach((key, value) -> rows.add(new Row(key, value)));
        return rows;
    }

    @Override
    public Ranks ranks(int table, Comparator<RankedKey> order) {
        Sorted sorted = rankings.computeIfAbsent(
                table,
                absent -> new Sorted(
                        new ArrayList<>(RowSource.super.ranks(table, order).range(0, Integer.MAX_VALUE)), order));
        return Ranks.of(sorted.keys, order);
    }

    public List<Row> rows() {
        return tables.keySet().stream()
                .flatMap(table -> scan(table, null).stream())
                .toList();
    }

    /** The pending timers' rows, by when they are due. */
    public NavigableMap<Stamp, Key> timers() {
        return Collections.unmodifiableNavigableMap(timers);
    }

    /** Tests a command's preconditions, and spends its number. Returns why it does not apply, or null if it does. */
    public @Nullable Outcome admit(Header header) {
        if (header.number() != Header.UNNUMBERED) {
            Key row = Key.commandNumberOf(header.player());
            DedupState dedup = DedupState.of(read(row));
            if (header.number() <= dedup.number()) {
                return Outcome.DUPLICATE;
            } else if (header.seated() && !dedup.seated()) {
                return Outcome.UNSEATED;
            }
            write(List.of(new Row(row, new DedupState(header.number(), dedup.seated()).toValue())));
            if (RoomHealth.in(this).isQuarantined()) {
                return Outcome.QUARANTINED;
            }
        }
        Guard guard = header.guard();
        return guard == null || guard.accepts(read(guard.key())) ? null : Outcome.VOIDED;
    }

    /** Writes one event's rows. */
    public void write(List<Row> rows) {
        // All the old timers go first, since one run may move a stamp from one row to another.
        for (Row row : rows) {
            Value old = row.key().table() == Key.TIMERS ? read(row.key()) : null;
            if (old != null) {
                timers.remove(TimerRow.dueOf(old));
            }
        }
        rows.forEach(this::put);
    }

    private void put(Row row) {
        Key key = row.key();
        Value value = row.value();
        Map<Key, Value> rows = tables.computeIfAbsent(key.table(), absent -> new LinkedHashMap<>());
        Value old = value == null ? rows.remove(key) : rows.put(key, value);
        if (old != null && old.bucket() != null) {
            buckets.computeIfPresent(new Bucket(key.table(), old.bucket()), (bucket, members) -> {
                members.remove(key);
                return members.isEmpty() ? null : members;
            });
        }
        if (value != null && value.bucket() != null) {
            buckets.computeIfAbsent(new Bucket(key.table(), value.bucket()), absent -> new LinkedHashMap<>())
                    .put(key, value);
        }
        Sorted ranking = rankings.get(key.table());
        if (ranking != null && old != null) {
            ranking.keys.remove(Collections.binarySearch(ranking.keys, placeOf(key, old), ranking.order));
        }
        if (ranking != null && value != null) {
            RankedKey place = placeOf(key, value);
            ranking.keys.add(-1 - Collections.binarySearch(ranking.keys, place, ranking.order), place);
        }
        if (key.table() == Key.TIMERS && value != null) {
            timers.put(TimerRow.dueOf(value), key);
        }
        onWrite.accept(row, old);
    }

    private static RankedKey placeOf(Key key, Value value) {
        return requireNonNull(RankedKey.of(key, value.bucket()));
    }
}
