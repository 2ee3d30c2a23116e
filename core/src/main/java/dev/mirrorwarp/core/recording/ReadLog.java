package dev.mirrorwarp.core.recording;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.RankedKey;
import dev.mirrorwarp.core.rules.Ranks;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.RuleExecutor;
import dev.mirrorwarp.core.rules.SourceLine;
import dev.mirrorwarp.wire.Bytes;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes what one run of a rule reads. */
final class ReadLog implements RowSource {
    /** A rank follows from all the rows before it. The nearest stand for them. */
    private static final int MAX_RIVALS = 20;

    private final RowSource source;
    private final boolean findsLines;
    private final Map<Key, PlayedEvent.Read> reads = new LinkedHashMap<>();

    /** Finding lines takes a stack trace for each read. */
    ReadLog(RowSource source, boolean findsLines) {
        this.findsLines = findsLines;
        this.source = source;
    }

    @Override
    public @Nullable Value read(Key key) {
        Value value = source.read(key);
        note(new Row(key, value));
        return value;
    }

    @Override
    public List<Row> scan(int table, @Nullable Bytes bucket) {
        List<Row> found = source.scan(table, bucket);
        found.forEach(this::note);
        return found;
    }

    @Override
    public Ranks ranks(int table, Comparator<RankedKey> order) {
        Ranks ranks = source.ranks(table, order);
        return new Ranks() {
            @Override
            public int size() {
                return ranks.size();
            }

            @Override
            public int countBefore(RankedKey place) {
                int count = ranks.countBefore(place);
                range(Math.max(0, count - MAX_RIVALS), count + 2);
                return count;
            }

            @Override
            public List<RankedKey> range(int from, int to) {
                List<RankedKey> found = ranks.range(from, to);
                found.forEach(place -> read(new Key(table, requireNonNull(place.key()))));
                return found;
            }
        };
    }

    List<PlayedEvent.Read> reads() {
        return List.copyOf(reads.values());
    }

    private void note(Row row) {
        reads.computeIfAbsent(row.key(), absent -> new PlayedEvent.Read(row, findsLines ? gameLine() : ""));
    }

    /** Only frames above the playback's own can be the game's. */
    private static String gameLine() {
        return SourceLine.in(Stream.of(new Throwable().getStackTrace())
                        .takeWhile(frame -> !frame.getClassName().equals(RuleExecutor.class.getName()))
                        .toArray(StackTraceElement[]::new))
                .orElse("");
    }
}
