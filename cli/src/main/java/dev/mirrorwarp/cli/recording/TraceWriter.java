package dev.mirrorwarp.cli.recording;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.recording.HistoryText;
import dev.mirrorwarp.core.recording.Playback;
import dev.mirrorwarp.core.recording.PlayedEvent;
import dev.mirrorwarp.core.rules.Steps;
import dev.mirrorwarp.lab.input.Trace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a recording as a trace for {@code replay}: a line for each event that applied, with the game's rows that it read and wrote.
 * Players and rows are numbered, so a trace holds nothing that a player has typed or that the game hides.
 */
public final class TraceWriter {
    /**
     * What was written.
     *
     * @param shortened how many lines lack some of their keys, for having too many
     * @param isWhole false if the rest was past a trace's limit of size or time
     */
    public record Summary(long lines, int players, long shortened, boolean isWhole) {}

    /** A trace has no timers, so steps, timers and messages are this player's commands. */
    private static final String TIMERS = "timers";

    private static final int MAX_WORD_LENGTH = 32;

    private final RecordedGame game;
    private final HistoryText text;
    private final Map<String, String> players = new HashMap<>();
    private final Map<Key, String> keys = new HashMap<>();

    private long shortened;

    private TraceWriter(RecordedGame game) {
        this.game = game;
        text = new HistoryText(game.rules());
    }

    public static Summary write(RecordedGame game, Writer out) throws IOException {
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
            return new TraceWriter(game).write(csv);
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private Summary write(CsvWriter csv) {
        csv.writeRecord("time_ms", "player", "action", "reads", "writes", "sets");
        Playback playback = new Playback(game.file(), game.rules(), new Playback.Listener() {});
        long lines = 0;
        long bytes = 0;
        for (PlayedEvent event = playback.next(Stamp.LAST); event != null; event = playback.next(Stamp.LAST)) {
            List<String> line = lineOf(event);
            bytes += line.stream().mapToInt(cell -> cell.length() + 1).sum();
            if (bytes > Trace.MAX_FILE_BYTES - Trace.KEY_BYTES_LIMIT
                    || microsOf(event) > 1_000 * Trace.MAX_TIME_MILLIS) {
                return new Summary(lines, players.size(), shortened, false);
            } else if (!line.isEmpty()) {
                csv.writeRecord(line);
                lines++;
            }
        }
        return new Summary(lines, players.size(), shortened, true);
    }

    /** Empty for an event that a trace does without. An input counts when it reaches its home, and not again when it is applied. */
    private List<String> lineOf(PlayedEvent event) {
        Set<Key> reads = tableRows(event.reads().stream().map(PlayedEvent.Read::row));
        Set<Key> sets = tableRows(event.writes().stream());
        Header header = event.header();
        Steps steps = game.rules().kindOf(game.room()).steps();
        if (header != null && steps != null && event.isInput(game.rules())) {
            sets.add(game.rules().table(steps.inputs()).key(header.player()));
        }
        boolean isPlayers = header != null && header.number() != Header.UNNUMBERED;
        if (event.appliesInput() || (reads.isEmpty() && sets.isEmpty() && !isPlayers)) {
            return List.of();
        }
        Set<Key> writes = new LinkedHashSet<>(sets);
        writes.retainAll(reads);
        sets.removeAll(writes);
        reads.removeAll(writes);
        List<String> cells = cellsOf(List.of(writes, sets, reads));
        return List.of(
                BigDecimal.valueOf(microsOf(event), 3).toPlainString(),
                header == null ? TIMERS : playerOf(event, header),
                word(event.isStep() ? "Step" : text.typeOf(event).getSimpleName()),
                cells.get(2),
                cells.get(0),
                cells.get(1));
    }

    private String playerOf(PlayedEvent event, Header header) {
        boolean isBackend = event.payload() != null && game.rules().isForBackend(event.type());
        return isBackend
                ? "backend"
                : players.computeIfAbsent(header.player().name(), name -> "p" + (players.size() + 1));
    }

    /** The first groups are the last to be shortened. */
    private List<String> cellsOf(List<Set<Key>> groups) {
        List<String> cells = new ArrayList<>();
        int bytes = 0;
        for (Set<Key> group : groups) {
            StringJoiner cell = new StringJoiner(" ");
            for (Key key : group) {
                String name = nameOf(key);
                bytes += name.length() + 1;
                if (bytes < Trace.KEY_BYTES_LIMIT) {
                    cell.add(name);
                }
            }
            cells.add(cell.toString());
        }
        shortened += bytes < Trace.KEY_BYTES_LIMIT ? 0 : 1;
        return cells;
    }

    /** Tables whose names are alike as words differ in their rows' numbers. */
    private String nameOf(Key key) {
        return keys.computeIfAbsent(key, absent -> word(text.table(key.table())) + "." + (keys.size() + 1));
    }

    private Set<Key> tableRows(Stream<Row> rows) {
        return rows.map(Row::key)
                .filter(key -> game.rules().isGameTable(key.table()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private long microsOf(PlayedEvent event) {
        return event.stamp().micros() - game.file().startMicros();
    }

    private static String word(String name) {
        String plain = name.replaceAll("\\W", "_");
        return plain.substring(0, Math.min(plain.length(), MAX_WORD_LENGTH));
    }
}
