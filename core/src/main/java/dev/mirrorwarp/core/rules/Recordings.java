package dev.mirrorwarp.core.rules;

import dev.mirrorwarp.api.State;
import dev.mirrorwarp.api.Table;

/** Says which rooms are recorded: all of a kind that asks for it, and those that an operator has chosen. */
public final class Recordings {
    /** From an operator. It takes effect with the next cut. */
    public record SetRecorded(boolean on) {}

    /** A room has this row from an operator's choice until it closes. */
    public static final Table<RoomLifecycle.Only, Boolean> TABLE =
            Table.of("$recorded", RoomLifecycle.Only.class, Boolean.class);

    private Recordings() {}

    public static boolean isRecorded(KindRules kind, State room) {
        return kind.lifecycle().recorded() || room.has(TABLE, RoomLifecycle.ROOM);
    }

    static EventHandler command() {
        return EventHandler.ofEngine(SetRecorded.class, Recordings::set);
    }

    private static void set(SetRecorded set, RuleContext world) {
        if (!RoomLifecycle.exists(world)) {
            throw world.reject(RoomLifecycle.NO_SUCH_ROOM);
        } else if (set.on) {
            world.put(TABLE, RoomLifecycle.ROOM, true);
        } else if (world.kind.lifecycle().recorded()) {
            throw world.reject("all rooms of its kind are recorded");
        } else {
            world.remove(TABLE, RoomLifecycle.ROOM);
        }
    }
}
