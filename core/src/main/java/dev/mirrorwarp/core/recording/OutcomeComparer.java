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

    /** {@code room} is as it was before the event. */
    OutcomeComparer(GameRules rules, RowSource room, boolean trustsDigests) {
        this.rules = rules;
        this.room = room;
        this.trustsDigests = trustsDigests;
        text = new HistoryText(rules);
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
                .filter(row -> RecordedEvent.isGames(row.key(), rules))
                .forEach(row -> further.put(row.key(), row));
        for (Row recorded : then.writes()) {
            Row written = further.remove(recorded.key());
            Row left = written != null ? written : new Row(recorded.key(), room.read(recorded.key()));
            if (!left.equals(recorded) && RecordedEvent.isGames(recorded.key(), rules)) {
                return differs(left, recorded);
            }
        }
        if (then.digest() == 0) {
            for (Row written : further.values()) {
                Row untouched = new Row(written.key(), room.read(written.key()));
                if (!written.equals(untouched)) {
                    return differs(written, untouched);
                }
            }
        }
        if (!sameEffects(then.effects(), now.effects())) {
            return sure("it emits " + text.effects(now.effects()), text.effects(then.effects()));
        }
        return then.digest() != 0 && trustsDigests && then.digest() != RecordedEvent.digestOf(further.values(), hasher)
                ? new Finding("it writes other values", false)
                : null;
    }

    /** What to apply in place of a result that differs: the recording's rows and effects, and the engine's rows as they come out now. */
    RuleResult follow(RecordedEvent then, RuleResult now) {
        Map<Key, Row> writes = new LinkedHashMap<>();
        for (Row row : now.writes()) {
            // The recording lacks the values of a step that a later one replaces.
            if (!RecordedEvent.isGames(row.key(), rules)
                    || (then.digest() != 0 && row.key().table() != Key.TIMERS)) {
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
