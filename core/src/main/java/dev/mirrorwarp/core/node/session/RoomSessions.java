package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.room.view.RoomView;
import java.util.LinkedHashMap;
import java.util.Map;

/** A room's players on this mirror, and the view that they share. */
final class RoomSessions {
    final String room;
    final RoomView view;
    final Map<PlayerId, Session> sessions = new LinkedHashMap<>();

    /** Counts changes to the room's seats, so that a seat need not be looked up for every message and update. */
    long seatChanges;

    RoomSessions(String room, RoomView view) {
        this.room = room;
        this.view = view;
    }

    void tell(Notice notice) {
        if (notice.audience() instanceof Audience.Only only) {
            Session session = sessions.get(only.player());
            if (session != null) {
                session.feed.add(notice);
            }
        } else if (notice.audience() instanceof Audience.Room) {
            sessions.values().forEach(session -> session.feed.add(notice));
        }
    }
}
