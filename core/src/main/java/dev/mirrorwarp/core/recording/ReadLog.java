package dev.mirrorwarp.core.recording;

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
        return source.ranks(table, order);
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
