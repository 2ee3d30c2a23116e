package dev.mirrorwarp.core.room.view;

import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** What one table of one room showed in the last moments: for each change, the value that it replaced. */
final class TableHistory {
    private record Change(long micros, Row before) {}

    private final long lengthMicros;
    private final Deque<Change> changes = new ArrayDeque<>();

    TableHistory(long lengthMicros) {
        this.lengthMicros = lengthMicros;
    }

    void add(long micros, Row before) {
        changes.add(new Change(micros, before));
        while (changes.element().micros < micros - lengthMicros) {
            changes.remove();
        }
    }

    /** The rows that have changed since a time, as they were then. */
    Map<Key, Row> changedSince(long micros, long nowMicros) {
        long since = Math.max(micros, nowMicros - lengthMicros);
        Map<Key, Row> rows = new LinkedHashMap<>();
        for (Iterator<Change> newestFirst = changes.descendingIterator(); newestFirst.hasNext(); ) {
            Change change = newestFirst.next();
            if (change.micros <= since) {
                break;
            }
            rows.put(change.before.key(), change.before);
        }
        return rows;
    }
}
