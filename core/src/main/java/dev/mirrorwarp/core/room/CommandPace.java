package dev.mirrorwarp.core.room;

import dev.mirrorwarp.api.PlayerId;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** When each player's last command of each type was accepted and what they have spent on them, for a minute. */
final class CommandPace {
    record Kind(PlayerId player, int type) {}

    record Mark(long acceptedMicros, long spentMicros) {}

    private static final long MEMORY_MICROS = 60_000_000;

    /** Oldest first. */
    private final Map<Kind, Mark> marks = new LinkedHashMap<>();

    /** Nothing is earned before {@code sinceMicros}, or a player could collect from every mirror in turn. */
    Mark last(Kind kind, long sinceMicros, long nowMicros) {
        long earliest = Math.max(sinceMicros, nowMicros - MEMORY_MICROS);
        Mark mark = marks.getOrDefault(kind, new Mark(earliest, earliest));
        return new Mark(Math.max(earliest, mark.acceptedMicros), Math.max(earliest, mark.spentMicros));
    }

    void accept(Kind kind, Mark mark) {
        marks.remove(kind);
        marks.put(kind, mark);
        Iterator<Mark> oldest = marks.values().iterator();
        while (mark.acceptedMicros - oldest.next().acceptedMicros > MEMORY_MICROS) {
            oldest.remove();
        }
    }
}
