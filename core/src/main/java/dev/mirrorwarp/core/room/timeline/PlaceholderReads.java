package dev.mirrorwarp.core.room.timeline;

import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.core.rules.RuleExecutor;
import dev.mirrorwarp.core.rules.RuleResult;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads cells for game code, which must not change the room. The values behind a placeholder are worked out on the side, and
 * go into the timeline only once that code has returned.
 */
final class PlaceholderReads implements VersionLookup {
    private final RuleExecutor executor;
    private final VersionStore store;

    /** The superseded events that were met, each with its result if its payload is here. Made when first needed. */
    private Map<Entry, @Nullable RuleResult> met = Map.of();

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
        Entry writer = version.writer();
        met = met.isEmpty() ? new LinkedHashMap<>(4) : met;
        RuleResult result = met.get(writer);
        if (result == null && writer.event != null) {
            result = executor.fill(writer.event, new UntrackedRead(store, Cell::valueBefore, writer.stamp()));
        }
        met.put(writer, result);
        if (result != null) {
            for (Row row : result.writes()) {
                if (row.key().equals(cell.key)) {
                    return row.value();
                }
            }
        }
        return cell.valueBefore(stamp);
    }

    void forEachMet(BiConsumer<Entry, @Nullable RuleResult> action) {
        met.forEach(action);
    }
}
