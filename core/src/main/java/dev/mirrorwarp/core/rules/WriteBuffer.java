package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Bytes;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule's writes, laid over the state that it reads. Nothing reaches that state until the rule has returned. */
final class WriteBuffer implements RowSource {
    private final RowSource below;
    private final RuleGuard guard;
    private SmallKeyMap<Row> writes = new SmallKeyMap<>(Row::key);
    private boolean readBelow;
    private boolean closed;

    WriteBuffer(RowSource below, RuleGuard guard) {
        this.below = below;
        this.guard = guard;
    }

    RowSource below() {
        return below;
    }

    void write(Key key, @Nullable Value value) {
        requireOpen();
        writes.put(new Row(key, value));
    }

    @Override
    public @Nullable Value read(Key key) {
        requireOpen();
        Row own = writes.get(key);
        if (own != null) {
            return own.value();
        }
        readBelow = true;
        return below.read(key);
    }

    @Override
    public List<Row> scan(int table, @Nullable Bytes bucket) {
        requireOpen();
        readBelow = true;
        List<Row> rows = below.scan(table, bucket);
        if (!writesTo(table)) {
            return rows;
        }
        return Stream.concat(
                        rows.stream().filter(row -> writes.get(row.key()) == null),
                        writes.values().stream().filter(row -> row.isIn(table, bucket)))
                .toList();
    }

    @Override
    public Ranks ranks(int table, Comparator<RankedKey> order) {
        requireOpen();
        readBelow = true;
        AmendedRanks ranks = new AmendedRanks(below.ranks(table, order), order);
        for (Row row : writes.values()) {
            if (row.key().table() == table) {
                Value old = below.read(row.key());
                ranks.move(
                        RankedKey.of(row.key(), old == null ? null : old.bucket()),
                        RankedKey.of(row.key(), row.bucket()));
            }
        }
        return ranks;
    }

    List<Row> writes() {
        return List.copyOf(writes.values());
    }

    /** How much larger the writes make the game's own rows and timers. Finding that out reads each of them. */
    long gameGrowthBytes() {
        long growth = 0;
        for (Row row : writes.values()) {
            Key key = row.key();
            if (key.table() >= Key.FIRST_GAME_TABLE || (key.table() == Key.TIMERS && !TimerRow.isEngines(key))) {
                readBelow = true;
                growth += Row.bytes(key, row.value()) - Row.bytes(key, below.read(key));
            }
        }
        return growth;
    }

    private boolean writesTo(int table) {
        for (Row row : writes.values()) {
            if (row.key().table() == table) {
                return true;
            }
        }
        return false;
    }

    void revertTo(List<Row> earlier) {
        writes = new SmallKeyMap<>(Row::key);
        earlier.forEach(writes::put);
    }

    boolean readAnything() {
        return readBelow;
    }

    void close() {
        closed = true;
    }

    void requireOpen() {
        guard.requireWanted();
        if (closed) {
            throw new IllegalStateException("a world is valid only while its rule runs");
        }
    }
}
