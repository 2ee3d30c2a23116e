package dev.mirrorwarp.core.room.timeline;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Header;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import dev.mirrorwarp.core.rules.RuleResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that happened in a recorded room in one cut.
 *
 * @param messages the timers that the cut's arriving messages set
 * @param isLast whether the room is recorded no longer after this cut
 */
public record RoomHistory(List<Row> messages, List<Run> runs, boolean isLast) {
    /**
     * An event's last run.
     *
     * @param header null for a timer
     * @param event null for a timer, and for a command whose payload was not needed here
     * @param timerRow null for a command
     */
    public record Run(
            Stamp stamp,
            @Nullable Header header,
            @Nullable Event event,
            @Nullable Key timerRow,
            RuleResult result) {}

    static RoomHistory of(List<Entry> entries, boolean isLast) {
        List<Row> messages = List.of();
        List<Run> runs = new ArrayList<>(entries.size());
        for (Entry entry : entries) {
            if (entry.isDelivery()) {
                messages = requireNonNull(entry.result).writes();
            } else if (entry.isInHistory()) {
                RuleResult result = entry.barred == null ? requireNonNull(entry.result) : RuleResult.of(entry.barred);
                runs.add(new Run(entry.stamp(), entry.header, entry.event, entry.timerRow, result));
            }
        }
        return new RoomHistory(messages, runs, isLast);
    }
}
