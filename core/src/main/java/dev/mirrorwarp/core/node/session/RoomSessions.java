package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.api.Audience;
import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.node.scheduling.RoomHandle;
import dev.mirrorwarp.core.room.Room;
import dev.mirrorwarp.wire.protocol.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A room's players on this mirror, and what records it for spectators. */
final class RoomSessions {
    /** What a final cut has to tell the room's players. */
    record FinalNotices(long cut, List<Notice> notices) {}

    final RoomHandle room;
    final Map<PlayerId, Session> sessions = new LinkedHashMap<>();

    /** The room learns of a final cut only in its next turn, and the notices go out together with its rows. */
    final Deque<FinalNotices> unsent = new ArrayDeque<>(2);

    @Nullable
    FeedSource source;

    /** The newest tick that its players were told of, and when. */
    long tick = -1;

    long tickedMicros;

    RoomSessions(RoomHandle room) {
        this.room = room;
    }

    /** What an update at a time tells of the room's steps, if it has any. That is the same for all its players here. */
    Op.@Nullable Tick tickOf(Room shown, long micros) {
        return sessions.isEmpty()
                ? null
                : sessions.values().iterator().next().inputs.tickOf(shown, micros);
    }

    void tell(Notice notice) {
        if (notice.audience() instanceof Audience.Only only) {
            Session session = sessions.get(only.player());
            if (session != null) {
                session.updates.add(notice);
            }
        } else if (notice.audience() instanceof Audience.Room) {
            sessions.values().forEach(session -> session.updates.add(notice));
            if (source != null) {
                source.add(notice);
            }
        }
    }

    void tellFinal(long cut, Notice notice) {
        if (unsent.isEmpty() || unsent.getLast().cut != cut) {
            unsent.add(new FinalNotices(cut, new ArrayList<>()));
        }
        unsent.getLast().notices.add(notice);
    }

    /** Passes on the notices of the cuts up to one that the room knows to be final. */
    void releaseThrough(long cut) {
        while (!unsent.isEmpty() && unsent.getFirst().cut <= cut) {
            unsent.removeFirst().notices.forEach(this::tell);
        }
    }
}
