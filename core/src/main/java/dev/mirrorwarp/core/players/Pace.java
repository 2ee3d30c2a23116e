package dev.mirrorwarp.core.players;

import dev.mirrorwarp.api.PlayerId;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** When each player's last command of each type was accepted, for a minute. */
final class Pace {
    private record Kind(String room, PlayerId player, int type) {}

    private static final long MEMORY_MICROS = 60_000_000;

    /** Oldest first. */
    private final Map<Kind, Long> accepted = new LinkedHashMap<>();

    Duration sinceLast(Command command, int type, long micros) {
        Long last = accepted.get(new Kind(command.room(), command.player(), type));
        return Duration.of(last == null ? MEMORY_MICROS : Math.min(MEMORY_MICROS, micros - last), ChronoUnit.MICROS);
    }

    void accept(Command command, int type, long micros) {
        Kind kind = new Kind(command.room(), command.player(), type);
        accepted.remove(kind);
        accepted.put(kind, micros);
        Iterator<Long> times = accepted.values().iterator();
        while (micros - times.next() > MEMORY_MICROS) {
            times.remove();
        }
    }
}
