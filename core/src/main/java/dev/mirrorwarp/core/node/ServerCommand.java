package dev.mirrorwarp.core.node;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.rules.Bans;
import dev.mirrorwarp.core.rules.Placement;
import dev.mirrorwarp.core.rules.Quarantine;
import dev.mirrorwarp.core.rules.RoomNames;

/**
 * A command from the game's backend.
 *
 * @param key 1 to {@value PlayerId#MAX_LENGTH} characters. In one room and for a day, only the first command with a key applies
 * @param command of a type that the game declares as a server command, or one of the engine's, such as a kick
 */
public record ServerCommand(String room, String key, Record command) {
    public ServerCommand {
        RoomNames.require(room);
        requireKey(key);
        if (command instanceof Bans.Ban || command instanceof Bans.Unban) {
            if (!room.equals(Bans.ROOM)) {
                throw new IllegalArgumentException("bans are kept in room \"" + Bans.ROOM + "\"");
            }
        } else if (Placement.isEngines(room) && !(command instanceof Quarantine.Release)) {
            throw new IllegalArgumentException("room \"" + room + "\" is the engine's own, and can only be released");
        }
    }

    public static void requireKey(String key) {
        if (key.isEmpty() || key.length() > PlayerId.MAX_LENGTH) {
            throw new IllegalArgumentException("an idempotency key has 1 to " + PlayerId.MAX_LENGTH + " characters");
        }
    }
}
