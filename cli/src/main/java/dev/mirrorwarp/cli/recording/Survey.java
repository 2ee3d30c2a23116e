package dev.mirrorwarp.cli.recording;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.recording.HistoryText;
import dev.mirrorwarp.core.recording.Playback;
import dev.mirrorwarp.core.recording.PlayedEvent;
import dev.mirrorwarp.core.recording.RecordingFile;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one pass over a whole recording finds, for the debugger's timeline and its list of players.
 *
 * @param marks effects, and events whose rules threw, thinned out to one of each sort in a thousandth of the recording
 */
record Survey(List<String> players, List<Mark> marks) {
    record Mark(long micros, String label, boolean isFailure) {}

    private static final int MAX_PLAYERS = 1_000;
    private static final int SLOTS = 1_000;

    /** Stops at the first event after which {@code maxPlayers} are known. */
    static Survey of(RecordedGame game, int maxPlayers) {
        RecordingFile file = game.file();
        Playback playback = new Playback(file, game.rules(), new Playback.Listener() {});
        HistoryText text = new HistoryText(game.rules());
        Set<String> players = new LinkedHashSet<>();
        playback.room().scan(Key.SEATS, null).stream()
                .limit(maxPlayers)
                .forEach(seat -> players.add(playerOf(seat, game)));
        Map<List<?>, Mark> marks = new LinkedHashMap<>();
        while (players.size() < maxPlayers || maxPlayers == MAX_PLAYERS) {
            PlayedEvent event = playback.next(Stamp.LAST);
            if (event == null) {
                break;
            }
            event.writes().stream()
                    .filter(row -> row.key().table() == Key.SEATS && players.size() < maxPlayers)
                    .forEach(seat -> players.add(playerOf(seat, game)));
            long micros = event.stamp().micros();
            long slot = (micros - file.startMicros()) / (1 + (file.endMicros() - file.startMicros()) / SLOTS);
            if (event.outcome() != Outcome.REJECTED && !event.detail().isEmpty()) {
                marks.computeIfAbsent(
                        List.of(slot, true),
                        absent -> new Mark(micros, text.rule(event) + ": " + event.detail(), true));
            } else if (!event.effects().isEmpty()) {
                marks.computeIfAbsent(
                        List.of(slot, false),
                        absent -> new Mark(
                                micros, HistoryText.effect(event.effects().get(0)), false));
            }
        }
        return new Survey(List.copyOf(players), List.copyOf(marks.values()));
    }

    static Survey of(RecordedGame game) {
        return of(game, MAX_PLAYERS);
    }

    private static String playerOf(Row seat, RecordedGame game) {
        return game.rules()
                .table(RoomLifecycle.SEATS)
                .keys()
                .decode(seat.key().bytes())
                .name();
    }
}
