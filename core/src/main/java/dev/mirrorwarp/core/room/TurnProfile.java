package dev.mirrorwarp.core.room;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.rules.RuleId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the rules cost in one turn. It reads no clock: the driver tells the time between a turn's steps anyway, and each step's
 * time goes to the rule that ran in it. So a rule's time includes the engine's work on its event.
 */
public final class TurnProfile {
    /** A turn runs few different rules, so a search is quicker than a map. */
    private final List<RuleTally> tallies = new ArrayList<>(0);

    private final List<Key> rerunCauses = new ArrayList<>(0);
    private @Nullable RuleTally inThisStep;

    public List<RuleTally> tallies() {
        return tallies;
    }

    /** For each re-run, a row that the event had read and that has changed since. */
    public List<Key> rerunCauses() {
        return rerunCauses;
    }

    void ran(RuleId rule, boolean first, boolean failed) {
        inThisStep = tallyOf(rule);
        inThisStep.addRun(first, failed);
    }

    void invalidatedBy(Key row) {
        rerunCauses.add(row);
    }

    void endStep(long micros) {
        if (inThisStep != null) {
            inThisStep.addMicros(micros);
            inThisStep = null;
        }
    }

    private RuleTally tallyOf(RuleId rule) {
        for (int i = 0; i < tallies.size(); i++) {
            if (tallies.get(i).rule().equals(rule)) {
                return tallies.get(i);
            }
        }
        RuleTally tally = new RuleTally(rule);
        tallies.add(tally);
        return tally;
    }
}
