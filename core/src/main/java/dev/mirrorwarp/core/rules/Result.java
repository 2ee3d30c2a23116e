package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.core.event.Address;
import dev.mirrorwarp.core.event.Effect;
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
public record Result(
        Outcome outcome, @Nullable Exception cause, List<Row> writes, List<Effect> effects, boolean overwrite) {
    static final Result CANCELLED = new Result(Outcome.VOIDED, null, List.of(), List.of(), false);

    public List<Address> addresses() {
        List<Address> addresses = new ArrayList<>(writes.size());
        for (Row row : writes) {
            addresses.add(row.address());
        }
        return addresses;
    }
}
