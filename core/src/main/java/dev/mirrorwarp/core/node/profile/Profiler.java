package dev.mirrorwarp.core.node.profile;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.room.RuleTally;
import dev.mirrorwarp.core.room.TurnProfile;
import dev.mirrorwarp.core.rules.KindRules;
import dev.mirrorwarp.core.rules.RuleId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Adds up the profiles of a mirror's turns. Only the mirror's thread uses it. */
public final class Profiler {
    /** A rule's totals since the mirror started. {@code runs} includes the re-runs. */
    public record Rule(KindRules kind, RuleId id, long runs, long reruns, long failures, long micros) {}

    /** For a query of a ranking, which no one row decides, the key is empty. */
    public record Cause(String room, Key row) {}

    /** How many re-runs something has caused lately. */
    public record Count<T>(T item, long reruns) {}

    /**
     * The rules that have run, and what has caused the most re-runs in the last five to ten minutes.
     *
     * @param tables by number. They show what single rows cannot: a row that is hot in each of many rooms
     */
    public record Report(List<Rule> rules, List<Count<Cause>> rows, List<Count<Integer>> tables) {}

    private static final long PERIOD_MICROS = 300_000_000;
    private static final int COUNTERS = 1_024;
    private static final int REPORTED = 20;

    private final LongSupplier clockMicros;
    private final Map<KindRules, Map<RuleId, RuleTally>> totals = new LinkedHashMap<>();
    private final FrequentItems<Cause> rows = new FrequentItems<>(COUNTERS);
    private final FrequentItems<Integer> tables = new FrequentItems<>(COUNTERS);
    private long period;

    public Profiler(LongSupplier clockMicros) {
        this.clockMicros = clockMicros;
    }

    public void add(String room, KindRules kind, TurnProfile turn) {
        for (RuleTally tally : turn.tallies()) {
            totals.computeIfAbsent(kind, absent -> new LinkedHashMap<>())
                    .computeIfAbsent(tally.rule(), RuleTally::new)
                    .add(tally);
        }
        for (Key row : turn.rerunCauses()) {
            forgetOld();
            rows.add(new Cause(room, row));
            tables.add(row.table());
        }
    }

    public Report report() {
        forgetOld();
        List<Rule> rules = new ArrayList<>();
        totals.forEach((kind, tallies) -> tallies.forEach((id, tally) ->
                rules.add(new Rule(kind, id, tally.runs(), tally.reruns(), tally.failures(), tally.micros()))));
        return new Report(rules, rows.top(REPORTED), tables.top(REPORTED));
    }

    private void forgetOld() {
        long now = clockMicros.getAsLong() / PERIOD_MICROS;
        for (period = Math.max(period, now - 2); period < now; period++) {
            rows.startPeriod();
            tables.startPeriod();
        }
    }
}
