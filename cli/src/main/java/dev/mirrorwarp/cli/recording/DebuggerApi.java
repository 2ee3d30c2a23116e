package dev.mirrorwarp.cli.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.recording.HistoryText;
import dev.mirrorwarp.core.recording.Playback;
import dev.mirrorwarp.core.recording.PlayedEvent;
import dev.mirrorwarp.core.recording.Provenance;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.wire.Bytes;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers the debugger's page. The thread of the {@link PlaybackControl} uses it. */
final class DebuggerApi {
    /** {@code micros} counts from the recording's start, as does {@code lengthMicros}. */
    record State(
            String place,
            long micros,
            String clock,
            boolean playing,
            int percent,
            String player,
            List<Rows> tables,
            List<HistoryEntry> events) {}

    /** The first few rows of a table that match the page's filter, and how many do. */
    record Rows(String name, int count, List<HistoryEntry.Cell> rows) {}

    /** What never changes. It is whole once the recording has been run through. */
    record Overview(
            String game,
            String room,
            long lengthMicros,
            String length,
            String page,
            boolean complete,
            boolean surveyed,
            List<String> players,
            List<Survey.Mark> marks,
            String warning) {}

    /** What running the whole recording has found. */
    record Findings(Survey survey, String warning) {}

    /** {@code event} is null if the row has not changed since the recording began. */
    record Answer(@Nullable HistoryEntry event) {}

    private static final int MAX_ROWS = 50;

    private final RecordedGame game;
    private final PlaybackControl control;
    private final Provenance provenance;
    private final HistoryText text;
    private final Runnable onNewPlayer;

    DebuggerApi(RecordedGame game, PlaybackControl control, Runnable onNewPlayer) {
        this.game = game;
        this.control = control;
        this.onNewPlayer = onNewPlayer;
        provenance = new Provenance(game.file(), game.rules());
        text = new HistoryText(game.rules());
    }

    Overview overview(URI page, @Nullable Findings findings) {
        RecordingFile file = game.file();
        return new Overview(
                file.header().game(),
                game.room(),
                file.endMicros() - file.startMicros(),
                file.clockAt(file.endMicros()),
                page + "?room=" + URLEncoder.encode(game.room(), UTF_8).replace("+", "%20"),
                file.isComplete(),
                findings != null,
                findings == null ? List.of(control.player().name()) : findings.survey.players(),
                findings == null
                        ? List.of()
                        : findings.survey.marks().stream()
                                .map(mark -> new Survey.Mark(
                                        mark.micros() - file.startMicros(), mark.label(), mark.isFailure()))
                                .toList(),
                findings == null ? "" : findings.warning);
    }

    /** Throws {@link IllegalArgumentException} at what the page would not ask. */
    void control(String action, String value) {
        switch (action) {
            case "play" -> control.setPlaying(true);
            case "pause" -> control.setPlaying(false);
            case "forward" -> control.stepForward();
            case "back" -> control.stepBack();
            case "speed" -> control.setPercent(Integer.parseInt(value));
            case "seek" -> control.seek(Playback.startOf(game.file().startMicros() + Long.parseLong(value)));
            case "event" -> {
                control.setPlaying(false);
                control.seek(Playback.after(HistoryEntry.stampOf(value)));
            }
            case "player" -> {
                control.showAs(new PlayerId(value));
                onNewPlayer.run();
            }
            default -> throw new IllegalArgumentException("there is no such action");
        }
    }

    /** {@code all} takes in the engine's tables, and every step and input. */
    State state(String filter, boolean all) {
        List<Rows> tables = new ArrayList<>();
        game.rules()
                .kindOf(game.room())
                .kind()
                .tables()
                .forEach(table -> tables.add(rowsOf(game.rules().table(table).number(), filter, true)));
        IntStream.range(0, game.rules().tableCount())
                .filter(table -> !game.rules().isGameTable(table) && (all || table == Key.TIMERS))
                .mapToObj(table -> rowsOf(table, filter, all))
                .filter(rows -> rows.count > 0)
                .forEach(tables::add);
        Stamp place = control.place();
        return new State(
                HistoryEntry.idOf(place),
                place.micros() - game.file().startMicros(),
                game.file().clockAt(place.micros()),
                control.isPlaying(),
                control.percent(),
                control.player().name(),
                tables,
                control.recent(all).stream()
                        .map(event -> HistoryEntry.brief(event, game.file(), text))
                        .toList());
    }

    /** The event that last changed a row before a place, which may be another event's. */
    Answer why(String row, String before) {
        return answer(provenance.lastChange(Key.read(Bytes.ofBase64(row).reader()), HistoryEntry.stampOf(before)));
    }

    Answer event(String id) {
        return answer(provenance.event(HistoryEntry.stampOf(id)));
    }

    private Answer answer(Optional<PlayedEvent> event) {
        return new Answer(
                event.map(found -> HistoryEntry.whole(found, game.file(), text)).orElse(null));
    }

    private Rows rowsOf(int table, String filter, boolean withEngines) {
        String wanted = filter.toLowerCase(Locale.ROOT);
        List<Row> rows = control.room().scan(table, null).stream()
                .filter(row -> withEngines || text.isGames(row.key()))
                .filter(row -> wanted.isEmpty()
                        || text.key(row.key()).toLowerCase(Locale.ROOT).contains(wanted))
                .sorted(Comparator.comparing(row -> row.key().bytes()))
                .toList();
        return new Rows(
                text.table(table),
                rows.size(),
                rows.stream()
                        .limit(MAX_ROWS)
                        .map(row -> HistoryEntry.Cell.of(row, "", text))
                        .toList());
    }
}
