package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.rules.GameRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What comes of running a whole recording again.
 *
 * @param events how many ran, up to the end or the first difference
 * @param comparedHashes false if the game's types have changed, so that only outcomes, rows and effects could be compared
 * @param difference the first, as a sentence
 */
public record Verification(long events, boolean comparedHashes, Optional<String> difference) {
    /** Throws {@link RecordingException} if the recording is damaged or another game's. */
    public static Verification of(RecordingFile file, GameRules rules) {
        List<Difference> found = new ArrayList<>();
        Playback playback = new Playback(file, rules, new Playback.Listener() {
            @Override
            public void differs(Difference difference) {
                long cut = difference.event().stamp().cut();
                found.removeIf(doubt -> !doubt.isSure() && doubt.event().stamp().cut() < cut);
                found.add(difference);
            }
        });
        long events = 0;
        while (found.stream().noneMatch(Difference::isSure) && playback.next(Stamp.LAST) != null) {
            events++;
        }
        Optional<String> difference = RecordingException.reading(() -> found.stream()
                .filter(Difference::isSure)
                .findFirst()
                .map(sure -> describe(found.get(0), sure, file, new HistoryText(rules))));
        return new Verification(events, playback.comparesHashes(), difference);
    }

    private static String describe(Difference first, Difference sure, RecordingFile file, HistoryText text) {
        String record = text.record(first.event());
        return "At " + file.clockAt(first.event().stamp().micros()) + ", " + text.event(first.event())
                + (record.isEmpty() ? "" : " (" + record + ")") + " differs: " + first.how()
                + (first.isSure()
                        ? ""
                        : ", and at " + file.clockAt(sure.event().stamp().micros()) + " " + sure.how()) + ".";
    }
}
