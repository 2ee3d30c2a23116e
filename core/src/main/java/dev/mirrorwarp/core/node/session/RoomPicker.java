package dev.mirrorwarp.core.node.session;

import dev.mirrorwarp.api.PlayerId;
import dev.mirrorwarp.core.room.timeline.Timeline;
import dev.mirrorwarp.core.rules.GameRules;
import dev.mirrorwarp.core.rules.RoomLifecycle;
import dev.mirrorwarp.wire.protocol.ClientMessage;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Which rooms exist, as far as this mirror knows. */
final class RoomPicker {
    private static final String PREFIX = "room-";
    private static final Pattern NUMBERED = Pattern.compile(PREFIX + "[1-9][0-9]*");

    private final GameRules rules;
    private final Timeline timeline;
    private final NavigableSet<String> rooms = new TreeSet<>();
    private final Set<String> unsure = new LinkedHashSet<>();

    RoomPicker(GameRules rules, Timeline timeline) {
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

    /**
     * Chooses among the numbered rooms: the one that the player is in, or else the first with a free seat, or else one that
     * is yet to be created.
     */
    String pick(PlayerId player, ClientMessage.Mode mode) {
        List<String> open = mode == ClientMessage.Mode.CREATE
                ? List.of()
                : rooms().tailSet(PREFIX).stream()
                        .takeWhile(room -> room.startsWith(PREFIX))
                        .filter(NUMBERED.asMatchPredicate())
                        .sorted(Comparator.comparingInt(String::length))
                        .toList();
        int capacity = rules.game().lifecycle().capacity();
        return open.stream()
                .filter(room -> seat(room, player).isPresent())
                .findFirst()
                .or(() -> open.stream()
                        .filter(room -> occupancy(room).orElse(0) < capacity)
                        .findFirst())
                .orElseGet(this::unused);
    }

    Optional<RoomLifecycle.Seat> seat(String room, PlayerId player) {
        return rules.table(RoomLifecycle.SEATS).find(timeline.present(room), player);
    }

    private String unused() {
        int number = 1;
        while (occupancy(PREFIX + number).isPresent()) {
            number++;
        }
        return PREFIX + number;
    }

    private Optional<Integer> occupancy(String room) {
        return rules.table(RoomLifecycle.OCCUPANCY).find(timeline.present(room), RoomLifecycle.ROOM);
    }
}
