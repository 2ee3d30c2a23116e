package dev.mirrorwarp.core.rules;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Row;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares two runs of one rule on the same state. */
final class DeterminismCheck {
    private DeterminismCheck() {}

    /** The first thing that differs, for people, or null. */
    static @Nullable String difference(RuleResult first, RuleResult second, GameRules rules) {
        for (int i = 0; i < Math.max(first.writes().size(), second.writes().size()); i++) {
            Row one = i < first.writes().size() ? first.writes().get(i) : null;
            Row other = i < second.writes().size() ? second.writes().get(i) : null;
            if (!Objects.equals(one, other)) {
                return "wrote differently to "
                        + rules.describe(
                                requireNonNull(one == null ? other : one).key());
            }
        }
        if (first.outcome() != second.outcome()) {
            return "was " + second.outcome() + " after being " + first.outcome();
        }
        return first.effects().equals(second.effects()) ? null : "emitted other effects";
    }
}
