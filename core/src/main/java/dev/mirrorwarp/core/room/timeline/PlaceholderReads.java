package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.RuleExecutor;
import dev.mirrorwarp.core.rules.RuleResult;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads cells for game code, which must not change the room. The values behind a placeholder are worked out on the side, and
 * go into the timeline only once that code has returned.
 */
final class PlaceholderReads implements VersionLookup {
    /** {@code result} is null unless the payload is here. */
    record Met(Version placeholder, @Nullable RuleResult result) {}

    private final RuleExecutor executor;
    private final VersionStore store;

    /** The superseded events that were met, by stamp. Made when first needed. */
    private Map<Stamp, Met> met = Map.of();

    PlaceholderReads(RuleExecutor executor, VersionStore store) {
        this.executor = executor;
        this.store = store;
    }

    @Override
    public @Nullable Value valueBefore(Cell cell, Stamp stamp) {
        Version version = cell.versionBefore(stamp);
        if (version == null || !version.placeholder) {
            return version == null ? cell.finalValue : version.value;
        }
        met = met.isEmpty() ? new LinkedHashMap<>(4) : met;
        RuleResult result = met.computeIfAbsent(version.stamp(), absent -> fill(version)).result;
        if (result != null) {
            for (Row row : result.writes()) {
                if (row.key().equals(cell.key)) {
                    return row.value();
                }
            }
        }
        return cell.valueBefore(stamp);
    }

    Collection<Met> met() {
        return met.isEmpty() ? List.of() : met.values();
    }

    private Met fill(Version placeholder) {
        Event event = placeholder.event();
        return new Met(
                placeholder,
                event == null
                        ? null
                        : executor.fill(event, new UntrackedRead(store, Cell::valueBefore, placeholder.stamp())));
    }
}
