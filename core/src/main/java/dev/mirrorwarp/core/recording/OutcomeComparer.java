package dev.mirrorwarp.core.recording;

import dev.mirrorwarp.api.Rejection;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.RowHasher;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RowSource;
import dev.mirrorwarp.core.rules.RuleResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds what a rule does now against what the recording says that it did. */
final class OutcomeComparer {
    /** See {@link Difference}. */
    record Finding(String how, boolean isSure) {}

    private final GameRules rules;
    private final RowSource room;
    private final boolean trustsDigests;
    private final HistoryText text;
    private final RowHasher hasher = new RowHasher();

    private Set<Key> writtenInCut = Set.of();

    /** {@code room} is as it was before the event. */
    OutcomeComparer(GameRules rules, RowSource room, boolean trustsDigests) {
        this.rules = rules;
        this.room = room;
        this.trustsDigests = trustsDigests;
        text = new HistoryText(rules);
    }

    /** Call before the cut's events. */
    void begin(RecordedCut next) {
        writtenInCut = next.writtenKeys();
    }

    /** Null if they agree. Writing the value that a row has already is the same as not writing. */
    @Nullable
    Finding compare(RecordedEvent then, RuleResult now) {
        Finding found = firstOf(then, now);
        // A step or a hook that throws is undone, and its event still applies.
        return found != null && now.outcome() == Outcome.APPLIED && now.cause() != null
                ? new Finding(found.how + ", after " + detailOf(now), found.isSure)
                : found;
    }

    private @Nullable Finding firstOf(RecordedEvent then, RuleResult now) {
        String reason = RecordedEvent.reasonOf(now);
        if (then.outcome() != now.outcome() || !then.reason().equals(reason)) {

            return sure(
                    "its outcome is " + HistoryText.outcome(now.outcome(), detailOf(now)),
                    HistoryText.outcome(then.outcome(), then.reason()));
        }
        Map<Key, Row> further = new LinkedHashMap<>();
        now.writes().stream()
                .filter(row -> RecordedEvent.isRecorded(row.key(), rules))
                .forEach(row -> further.put(row.key(), row));
        for (Row recorded : then.writes()) {
            Row written = further.remove(recorded.key());
            Row left = written != null ? written : new Row(recorded.key(), room.read(recorded.key()));
            if (!left.equals(recorded)) {
                // An unnamed timer that is set for another time has another key.
                return further.values().stream()
                        .filter(other -> written == null
                                && isNewTimer(recorded)
                                && isNewTimer(other)
                                && !writtenInCut.contains(other.key()))
                        .findFirst()
                        .map(other -> sure("it sets the timer " + text.value(other), text.value(recorded)))
                        .orElseGet(() -> differs(left, recorded));
            }
        }
        for (Row written : further.values()) {
            Row untouched = new Row(written.key(), room.read(written.key()));
            if (!mayBeInDigest(written, then) && !written.equals(untouched)) {
                return differs(written, untouched);
            }
        }
        if (!sameEffects(then.effects(), now.effects())) {
            return sure("it emits " + text.effects(now.effects()), text.effects(then.effects()));
        }
        return then.digest() != 0 && trustsDigests && then.digest() != RecordedEvent.digestOf(further.values(), hasher)
                ? new Finding("it writes other values", false)
                : null;
    }

    /** What to apply in place of a result that differs: the recording's rows and effects, and the engine's bookkeeping as it comes out now. */
    RuleResult follow(RecordedEvent then, RuleResult now) {
        Map<Key, Row> writes = new LinkedHashMap<>();
        for (Row row : now.writes()) {
            if (!RecordedEvent.isRecorded(row.key(), rules) || mayBeInDigest(row, then)) {
                writes.put(row.key(), row);
            }
        }
        then.writes().forEach(row -> writes.put(row.key(), row));

        return new RuleResult(then.outcome(), null, List.copyOf(writes.values()), then.effects(), false);
    }

    static String detailOf(RuleResult result) {
        return result.cause() == null || result.cause() instanceof Rejection
                ? RecordedEvent.reasonOf(result)
                : result.cause().toString();
    }

    /** The recording lacks the values of a step that a later one replaces. */
    private boolean mayBeInDigest(Row row, RecordedEvent then) {
        return then.digest() != 0 && row.key().table() != Key.TIMERS && writtenInCut.contains(row.key());
    }

    private static boolean isNewTimer(Row row) {
        return row.key().table() == Key.TIMERS && row.value() != null;
    }

    private Finding differs(Row now, Row then) {
        return sure("it leaves " + text.key(now.key()) + " as " + text.value(now), text.value(then));
    }

    private static Finding sure(String now, String then) {
        return new Finding(now + ", where the recording has " + then, true);
    }

    private static boolean sameEffects(List<EmittedEffect> these, List<EmittedEffect> those) {
        return these.size() == those.size()
                && IntStream.range(0, these.size())
                        .allMatch(i -> these.get(i).value().equals(those.get(i).value())
                                && these.get(i).audience().equals(those.get(i).audience()));
    }
}
