package dev.mirrorwarp.core.node.scheduling;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.room.Origin;
import dev.mirrorwarp.core.room.PendingCommand;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.Quarantine;
import java.util.Comparator;
import java.util.function.Predicate;

/**
 * Keeps rooms that cannot sleep from taking all the memory, which would lock every other room out. Their timers may grow them
 * with no command to refuse.
 */
public final class MemoryBudget {
    private final AwakeRooms rooms;
    private final RoomScheduler scheduler;
    private final GameRules rules;
    private final RoomLimits limits;
    private final PlayerId mirror;
    private long maxRoomBytes;

    public MemoryBudget(AwakeRooms rooms, RoomScheduler scheduler, GameRules rules, RoomLimits limits, String mirror) {
        this.rooms = rooms;
        this.scheduler = scheduler;
        this.rules = rules;
        this.limits = limits;
        this.mirror = new PlayerId(mirror);
        maxRoomBytes = limits.maxRoomBytes();
    }

    /** The size past which a room is refused growth. */
    public long maxRoomBytes() {
        return maxRoomBytes;
    }

    /** Call once for each final cut. */
    public void review() {
        long usedBytes = bytesOf(RoomHandle::isInUse);
        boolean isShort = usedBytes > limits.memoryBytes() / 4 * 3;
        // The less is free, the smaller the rooms that stop growing, so the small ones are the last to notice.
        maxRoomBytes =
                isShort ? Math.min(limits.maxRoomBytes(), limits.memoryBytes() - usedBytes) : limits.maxRoomBytes();
        if (usedBytes > limits.memoryBytes() / 8 * 7 && bytesOf(RoomHandle::isLeftRunning) > limits.memoryBytes() / 2) {
            rooms.all().stream()
                    .filter(RoomHandle::isLeftRunning)
                    .max(Comparator.comparingLong(handle -> handle.state.memoryBytes()))
                    .filter(handle -> !handle.hasCommands())
                    .ifPresent(this::quarantine);
        }
    }

    /** That stops its timers, so it can sleep. */
    private void quarantine(RoomHandle handle) {
        Record impose = new Quarantine.Impose("its timers kept " + (handle.state.memoryBytes() >> 10)
                + " KiB awake with no player in it, while " + mirror + " ran out of memory");
        scheduler.submit(handle, PendingCommand.forced(rules, Origin.unseated(mirror), impose));
    }

    private long bytesOf(Predicate<RoomHandle> which) {
        return rooms.all().stream()
                .filter(which)
                .mapToLong(handle -> handle.state.memoryBytes())
                .sum();
    }
}
