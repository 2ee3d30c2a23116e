package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.api.Table;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Ruling;
import dev.mirrorwarp.core.event.Value;
import dev.mirrorwarp.wire.Codec;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A room's row in {@link Key#HEALTH}. Being a row, it is the same on every mirror and outlasts a restart.
 *
 * @param quarantine why the room runs none of the game's code, if it does not
 * @param strikes how many of its commands have lately run away
 * @param minDelayMicros the least delay that its timers get until {@code slowUntilMicros}
 * @param slowForMicros how long it was last slowed for
 * @param fullAt the mirror that found it past the size limit, if it is
 */
public record RoomHealth(
        Optional<String> quarantine,
        int strikes,
        long lastStrikeMicros,
        long minDelayMicros,
        long slowUntilMicros,
        long slowForMicros,
        Optional<String> fullAt) {
    public static final RoomHealth SOUND = new RoomHealth(Optional.empty(), 0, 0, 0, 0, 0, Optional.empty());

    static final Table<RoomLifecycle.Only, RoomHealth> TABLE =
            Table.of("$health", RoomLifecycle.Only.class, RoomHealth.class);

    private static final Codec<RoomHealth> CODEC = Codec.of(RoomHealth.class);

    /** Each ruling holds up finality for a moment, so a room gets only so many in a row. */
    private static final int MAX_STRIKES = 3;

    private static final long STRIKE_MEMORY_MICROS = 60_000_000;

    // Short at first, since code that the JVM has yet to compile is slow only for a while.
    private static final long MIN_SLOW_MICROS = 5_000_000;
    private static final long MAX_SLOW_MICROS = 600_000_000;

    public static RoomHealth of(@Nullable Value value) {
        return value == null ? SOUND : value.as(CODEC);
    }

    public static RoomHealth in(RowSource room) {
        return of(room.read(Key.ROOM_HEALTH));
    }

    public boolean isQuarantined() {
        return quarantine.isPresent();
    }

    long minDelayAt(long micros) {
        return micros < slowUntilMicros ? minDelayMicros : 0;
    }

    /** Only a command is forgiven. A timer would run away again by itself. */
    RoomHealth after(Ruling ruling, boolean isCommand) {
        long micros = ruling.stamp().micros();
        if (!ruling.failsItsEvent()) {
            return slowed(ruling.minDelayMicros(), micros);
        }
        int count = micros - lastStrikeMicros < STRIKE_MEMORY_MICROS ? strikes + 1 : 1;
        RoomHealth struck =
                new RoomHealth(quarantine, count, micros, minDelayMicros, slowUntilMicros, slowForMicros, fullAt);
        return isCommand && ruling.action() == Ruling.Action.FAIL && count < MAX_STRIKES
                ? struck
                : struck.quarantined(ruling.cause());
    }

    RoomHealth quarantined(String cause) {
        return new RoomHealth(
                quarantine.or(() -> Optional.of(cause)),
                strikes,
                lastStrikeMicros,
                minDelayMicros,
                slowUntilMicros,
                slowForMicros,
                fullAt);
    }

    RoomHealth withFullAt(Optional<String> mirror) {
        return new RoomHealth(
                quarantine, strikes, lastStrikeMicros, minDelayMicros, slowUntilMicros, slowForMicros, mirror);
    }

    /** Null for a sound room, which has no row. */
    @Nullable
    Value toValue() {
        return equals(SOUND) ? null : new Value(CODEC.encode(this), null);
    }

    /** A room that is slowed again soon after the last time stays slow for twice as long. */
    private RoomHealth slowed(long delayMicros, long micros) {
        boolean again = micros < slowUntilMicros + slowForMicros;
        long length = again ? Math.min(MAX_SLOW_MICROS, 2 * slowForMicros) : MIN_SLOW_MICROS;
        long delay = Math.max(delayMicros, minDelayAt(micros));
        // Long enough for a few runs, or a very slow timer would be back at full speed after one.
        long until = micros + Math.max(length, 4 * delay);
        return new RoomHealth(quarantine, strikes, lastStrikeMicros, delay, until, length, fullAt);
    }
}
