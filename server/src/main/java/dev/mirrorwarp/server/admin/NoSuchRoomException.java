package dev.mirrorwarp.server.admin;

import dev.mirrorwarp.core.rules.RoomLifecycle;

/** A request asks about a room that does not exist. */
final class NoSuchRoomException extends RuntimeException {
    NoSuchRoomException() {
        super(RoomLifecycle.NO_SUCH_ROOM, null, false, false);
    }
}
