package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.core.node.scheduling.AwakeRooms;
import dev.mirrorwarp.core.node.scheduling.RoomHandle;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a player may bring one more room into use. Besides the mirror's limit, each player and each address has a
 * share of it for rooms that they leave running, so that nobody can use it up for the others.
 */
final class RoomQuota {
    private static final int SHARES = 10;

    private final AwakeRooms rooms;
    private final int maxRooms;

    /** Who last brought each room into use through this mirror. */
    private final Map<String, StorageQuota.Account> starters = new LinkedHashMap<>();

    RoomQuota(SessionContext context) {
        rooms = context.rooms();
        maxRooms = context.limits().maxRooms();
    }

    /** Returns why not, or null. */
    @Nullable
    String refusal(RoomHandle room, StorageQuota.Account account) {
        if (room.isInUse()) {
            return null;
        }
        if (rooms.all().size() > maxRooms && rooms.inUse() >= maxRooms) {
            return "the limit is " + maxRooms;
        }
        if (!rooms.hasMemory()) {
            return "the mirror has no memory for another";
        }
        int share = Math.max(1, maxRooms / SHARES);
        if (starters.size() >= share && countLeftRunning(account) >= share) {
            return "a player may leave " + share + " running";
        }
        starters.put(room.name(), account);
        return null;
    }

    /** Call once for each final cut. */
    void forgetStopped() {
        starters.keySet().removeIf(name -> {
            RoomHandle room = rooms.find(name);
            return room == null || !room.isInUse();
        });
    }

    private long countLeftRunning(StorageQuota.Account account) {
        return starters.entrySet().stream()
                .filter(entry -> entry.getValue().player().equals(account.player())
                        || (!account.address().isEmpty()
                                && entry.getValue().address().equals(account.address())))
                .map(entry -> rooms.find(entry.getKey()))
                .filter(room -> room != null && room.isLeftRunning())
                .count();
    }
}
