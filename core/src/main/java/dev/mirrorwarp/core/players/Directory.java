package dev.mirrorwarp.core.players;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.rules.Rooms;
import dev.mirrorwarp.core.rules.Rulebook;
import dev.mirrorwarp.core.timeline.Timeline;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import java.util.LinkedHashSet;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Which rooms exist, as far as this mirror knows. */
final class Directory {
    private final Rulebook rules;
    private final Timeline timeline;
    private final NavigableSet<String> rooms = new TreeSet<>();
    private final Set<String> unsure = new LinkedHashSet<>();

    Directory(Rulebook rules, Timeline timeline) {
        this.rules = rules;
        this.timeline = timeline;
    }

    /** A room's occupancy may have changed. */
    void touch(String room) {
        unsure.add(room);
    }

    NavigableSet<String> rooms() {
        refresh();
        return rooms;
    }

    void refresh() {
        for (String room : unsure) {
            if (occupancy(room).isPresent()) {
                rooms.add(room);
            } else {
                rooms.remove(room);
            }
        }
        unsure.clear();
    }

    /** The first of the numbered rooms that the player is in, that has a free seat, or that is yet to be created. */
    String pick(PlayerId player, ClientMessage.Mode mode) {
        for (int number = 1; ; number++) {
            String room = "room-" + number;
            Optional<Integer> taken = occupancy(room);
            if (taken.isEmpty()) {
                return room;
            }
            boolean fits = taken.get() < rules.game().lifecycle().capacity()
                    || rules.table(Rooms.SEATS)
                            .find(timeline.present(room), player)
                            .isPresent();
            if (fits && mode != ClientMessage.Mode.CREATE) {
                return room;
            }
        }
    }

    private Optional<Integer> occupancy(String room) {
        return rules.table(Rooms.OCCUPANCY).find(timeline.present(room), Rooms.ROOM);
    }
}
