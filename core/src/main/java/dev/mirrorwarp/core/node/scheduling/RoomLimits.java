package dev.mirrorwarp.core.node.scheduling;

import java.time.Duration;

/**
 * What a mirror's rooms may take. Mirrors with different limits still reach one history.
 *
 * @param shards how many rooms run at once
 * @param maxRooms with this many in use, players can start no more
 * @param maxRoomBytes the memory that one room's rows may take before it is refused growth
 * @param memoryBytes the memory for all rooms that are awake. Past half of it idle rooms sleep at once, and past all of it no
 *     more are woken for players or the backend
 * @param sleepAfter how long a room stays awake with nothing to do
 * @param guestBytes the disk that one guest's rooms may gain in a day
 */
public record RoomLimits(
        int shards, int maxRooms, long maxRoomBytes, long memoryBytes, Duration sleepAfter, long guestBytes) {
    /** For a simulated mirror. A server works out its own from its machine. */
    public static final RoomLimits DEFAULT =
            new RoomLimits(1, 10_000, 1L << 30, 2L << 30, Duration.ofSeconds(10), 64L << 20);

    public RoomLimits {
        if (shards < 1 || shards > 1_024) {
            throw new IllegalArgumentException("threads for rooms are from 1 to 1024, not " + shards);
        }
        if (maxRooms < 1) {
            throw new IllegalArgumentException("the limit on rooms is 1 or more, not " + maxRooms);
        }
        if (maxRoomBytes < 1 || guestBytes < 1) {
            throw new IllegalArgumentException("a limit on size must be positive");
        }
    }

    public RoomLimits withShards(int shards) {
        return new RoomLimits(shards, maxRooms, maxRoomBytes, memoryBytes, sleepAfter, guestBytes);
    }

    public RoomLimits withMaxRooms(int maxRooms) {
        return new RoomLimits(shards, maxRooms, maxRoomBytes, memoryBytes, sleepAfter, guestBytes);
    }

    public RoomLimits withMaxRoomBytes(long maxRoomBytes) {
        return new RoomLimits(shards, maxRooms, maxRoomBytes, memoryBytes, sleepAfter, guestBytes);
    }

    public RoomLimits withMemoryBytes(long memoryBytes) {
        return new RoomLimits(shards, maxRooms, maxRoomBytes, memoryBytes, sleepAfter, guestBytes);
    }

    public RoomLimits withSleepAfter(Duration sleepAfter) {
        return new RoomLimits(shards, maxRooms, maxRoomBytes, memoryBytes, sleepAfter, guestBytes);
    }

    public RoomLimits withGuestBytes(long guestBytes) {
        return new RoomLimits(shards, maxRooms, maxRoomBytes, memoryBytes, sleepAfter, guestBytes);
    }

    long sleepAfterMicros() {
        return sleepAfter.toNanos() / 1_000;
    }
}
