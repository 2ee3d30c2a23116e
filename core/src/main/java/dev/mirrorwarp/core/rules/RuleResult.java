package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.api.Rejection;
import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.EmittedEffect;
import dev.mirrorwarp.core.event.Outcome;
import dev.mirrorwarp.core.event.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a rule did.
 *
 * @param cause the rejection or exception, if there was one
 * @param overwrite whether the rule applied, wrote to the game's tables, and did nothing else
 */
public record RuleResult(
        Outcome outcome, @Nullable Exception cause, List<Row> writes, List<EmittedEffect> effects, boolean overwrite) {
    static final RuleResult CANCELLED = of(Outcome.VOIDED);

    /** For an event whose rule did not run. */
    public static RuleResult of(Outcome outcome) {
        return new RuleResult(outcome, null, List.of(), List.of(), false);
    }

    /** Whether the game's code threw or ran away. The event may still have applied, if that code was a hook. */
    public boolean gameFailed() {
        return cause != null && !(cause instanceof Rejection);
    }

    public List<Address> addresses() {
        List<Address> addresses = new ArrayList<>(writes.size());
        for (Row row : writes) {
            addresses.add(row.address());
        }
        return addresses;
    }
}
