package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares two runs of one rule on the same state. */
final class DeterminismCheck {
    private DeterminismCheck() {}

    static boolean agree(RuleResult first, RuleResult second) {
        return first.outcome() == second.outcome()
                && first.writes().equals(second.writes())
                && first.effects().equals(second.effects());
    }

    /** Says what differs between two runs that do not agree, and blames it by the trace of a third. */
    static String describe(RuleResult first, RuleResult second, RuleTrace trace, GameRules rules) {
        if (first.outcome() != second.outcome()) {
            return finding(trace.rejecter(), "was " + second.outcome() + " after being " + first.outcome());
        }
        if (!first.writes().equals(second.writes())) {
            Key row = Stream.concat(onlyIn(first.writes(), second.writes()), onlyIn(second.writes(), first.writes()))
                    .findFirst()
                    .orElseGet(() -> first.writes().get(0))
                    .key();
            return finding(trace.writerOf(row), "wrote differently to " + rules.describe(row));
        }
        int shared = Math.min(first.effects().size(), second.effects().size());
        int index = IntStream.range(0, shared)
                .filter(i -> !first.effects().get(i).equals(second.effects().get(i)))
                .findFirst()
                .orElse(shared);
        return finding(trace.emitterOf(index), "emitted other effects");
    }

    private static Stream<Row> onlyIn(List<Row> rows, List<Row> others) {
        return rows.stream().filter(row -> !others.contains(row));
    }

    private static String finding(String culprit, String deed) {
        return culprit + " is not deterministic: run again, it " + deed;
    }
}
