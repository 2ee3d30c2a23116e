package dev.mirrorwarp.cli.recording;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.recording.HistoryText;
import dev.mirrorwarp.core.recording.PlayedEvent;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.wire.ByteWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An event, as the debugger's page is told of it.
 *
 * @param id names it in requests
 * @param outcome empty if it simply applied
 * @param reads empty in a list of events, as are {@code writes}
 */
record HistoryEntry(
        String id,
        String clock,
        String rule,
        String sender,
        String record,
        String outcome,
        List<String> effects,
        List<Cell> reads,
        List<Cell> writes,
        int rowsLeftOut) {

    /**
     * A row.
     *
     * @param id names it in requests
     * @param note for a read, the game's line; for a write, the value before
     */
    record Cell(String id, String table, String key, String value, String note, boolean isGames) {
        static Cell of(Row row, String note, HistoryText text) {
            Key key = row.key();
            return new Cell(
                    key.write(new ByteWriter()).toBytes().toBase64(),
                    text.table(key.table()),
                    text.keyAlone(key),
                    text.value(row),
                    note,
                    text.isGames(key));
        }
    }

    private static final int MAX_ROWS = 500;
    private static final int MAX_EFFECTS = 20;

    static HistoryEntry brief(PlayedEvent event, RecordingFile file, HistoryText text) {
        return of(event, List.of(), List.of(), 0, file, text);
    }

    /** With what it read, and what it changed. Of a long list, the rows that it also changed come first. */
    static HistoryEntry whole(PlayedEvent event, RecordingFile file, HistoryText text) {
        List<Cell> writes = new ArrayList<>();
        Set<Key> changed = new HashSet<>();
        for (int i = 0; i < event.writes().size(); i++) {
            Row row = event.writes().get(i);
            if (event.changes(i) && changed.add(row.key()) && writes.size() < MAX_ROWS) {
                writes.add(Cell.of(
                        row, text.value(new Row(row.key(), event.replaced().get(i))), text));
            }
        }
        List<Cell> reads = event.reads().stream()
                .sorted(Comparator.comparing(read -> event.reads().size() > MAX_ROWS
                        && !changed.contains(read.row().key())))
                .limit(MAX_ROWS)
                .map(read -> Cell.of(read.row(), read.line(), text))
                .toList();
        return of(
                event, reads, writes, event.reads().size() - reads.size() + changed.size() - writes.size(), file, text);
    }

    static String idOf(Stamp stamp) {
        return stamp.micros() + "." + stamp.mirror() + "." + stamp.sequence() + "." + stamp.branch();
    }

    /** Throws {@link IllegalArgumentException} at what {@link #idOf} did not give. */
    static Stamp stampOf(String id) {
        String[] parts = id.split("\\.", -1);
        if (parts.length != 4) {
            throw new IllegalArgumentException("that names no event");
        }
        return new Stamp(
                Long.parseLong(parts[0]),
                Integer.parseInt(parts[1]),
                Long.parseLong(parts[2]),
                Long.parseLong(parts[3]));
    }

    private static HistoryEntry of(
            PlayedEvent event, List<Cell> reads, List<Cell> writes, int leftOut, RecordingFile file, HistoryText text) {
        return new HistoryEntry(
                idOf(event.stamp()),
                file.clockAt(event.stamp().micros()),
                text.rule(event),
                text.sender(event),
                text.record(event),
                event.outcome() == Outcome.APPLIED && event.detail().isEmpty()
                        ? ""
                        : HistoryText.outcome(event.outcome(), event.detail()),
                event.effects().stream()
                        .limit(MAX_EFFECTS)
                        .map(HistoryText::effect)
                        .toList(),
                reads,
                writes,
                leftOut);
    }
}
