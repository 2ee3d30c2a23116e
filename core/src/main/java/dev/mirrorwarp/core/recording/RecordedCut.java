package dev.mirrorwarp.core.recording;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cut;
import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.RowHasher;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.room.timeline.RoomCut;
import dev.mirrorwarp.core.room.timeline.RoomHistory;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Inputs;
import dev.mirrorwarp.core.rules.Steps;
import dev.mirrorwarp.wire.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One cut of a recorded room.
 *
 * @param hash the room's, after the cut
 * @param seed of its random numbers
 * @param messages the timers that arriving messages set
 * @param events in order, without the timers that apply inputs
 */
record RecordedCut(
        long number, long hash, Bytes seed, List<Row> messages, List<Ruling> rulings, List<RecordedEvent> events) {

    /** Every row that its events write. Each is in the writes of the last event to do so. */
    Set<Key> writtenKeys() {
        return events.stream()
                .flatMap(event -> event.writes().stream())
                .map(Row::key)
                .collect(Collectors.toSet());
    }

    /** Steps write most of a room many times in a cut. Keeping only their last values is what makes a recording small. */
    static RecordedCut of(RoomCut part, Bytes seed, GameRules rules) {
        RoomHistory history = requireNonNull(part.history());
        RowHasher hasher = new RowHasher();
        Set<Key> steppedLater = new HashSet<>();
        List<RecordedEvent> events = new ArrayList<>(history.runs().size());
        for (int i = history.runs().size() - 1; i >= 0; i--) {
            RoomHistory.Run run = history.runs().get(i);
            if (run.timerRow() != null && Inputs.isTimer(run.timerRow())) {
                continue;
            }
            boolean isStep = Steps.TIMER.equals(run.timerRow());

            List<Row> kept = new ArrayList<>(0);
            List<Row> replaced = new ArrayList<>(0);
            for (Row row : run.result().writes()) {
                if (RecordedEvent.isRecorded(row.key(), rules)) {
                    boolean isReplaced = isStep && row.key().table() != Key.TIMERS && !steppedLater.add(row.key());
                    (isReplaced ? replaced : kept).add(row);
                }
            }
            Event event = run.event();
            events.add(new RecordedEvent(
                    run.stamp(),
                    run.header(),
                    event == null ? 0 : event.type(),
                    event == null ? null : event.payload(),
                    run.result().outcome(),
                    RecordedEvent.reasonOf(run.result()),
                    kept,
                    RecordedEvent.digestOf(replaced, hasher),
                    run.result().effects()));
        }
        Collections.reverse(events);
        List<Ruling> rulings = part.receipts().notable().stream()
                .map(Cut.Receipt::ruling)
                .filter(Objects::nonNull)
                .toList();
        return new RecordedCut(
                part.number(), part.summaries().after().hash(), seed, history.messages(), rulings, events);
    }
}
