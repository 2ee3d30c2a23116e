package dev.mirrorwarp.core.rules;

import static java.util.Objects.requireNonNull;

import dev.mirrorwarp.core.event.Cuts;
import dev.mirrorwarp.core.event.Key;
import dev.mirrorwarp.core.event.Row;
import dev.mirrorwarp.core.event.Stamp;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The engine's rules for a room in trouble. A quarantined room keeps its rows and timers, and runs none of the game's code
 * until an operator releases or deletes it.
 */
public final class Quarantine {
    /** What players and the backend are told. The cause names the game's code, so it is for the operator alone. */
    public static final String REASON = "the room is quarantined, since the game's code ran away";

    /** Stamped by a mirror on which a check or a view never returned, or that is out of memory. No event failed, so it needs no ruling. */
    public record Impose(String cause) {}

    /** Stamped by a mirror that finds the room past its size limit, or under it again. */
    public record SetFull(Optional<String> mirror) {}

    /**
     * From an operator: ends a quarantine, and a slowing of timers.
     *
     * @param knownCut the last that its home had settled. A ruling reaches back in time, so a release that was sent twice would otherwise also
     *     end the quarantine that its first copy led to, and each copy would hold up the mesh anew
     */
    public record Release(long knownCut) {
        /** The home fills in its cut. */
        public Release() {
            this(0);
        }
    }

    /** From an operator: removes the room with all that the game has in it, and runs none of the game's hooks. */
    public record Delete() {}

    /** A game's timer is due within a century, so one that is due later than that has been parked. */
    private static final long CENTURY_MICROS = RuleContext.MAX_DELAY.toNanos() / 1_000;

    private Quarantine() {}

    /** The commands that mirrors stamp by themselves. */
    static List<EventHandler> commands() {
        return List.of(
                EventHandler.ofEngine(
                        Impose.class,
                        (impose, world) -> world.setHealth(world.health().quarantined(impose.cause))),
                EventHandler.ofEngine(
                        SetFull.class,
                        (set, world) -> world.setHealth(world.health().withFullAt(set.mirror))));
    }

    /** Puts off a timer that has come due in a quarantined room. Parked timers keep their order. */
    static void park(Key row, TimerRow timer, RuleContext world) {
        world.setTimer(row, timer.at(world.childStamp(2 * CENTURY_MICROS)));
    }

    /** Whether a timer waits for its room's release. */
    public static boolean isParked(Stamp due, long nowMicros) {
        return due.micros() - nowMicros > CENTURY_MICROS;
    }

    static void release(Release release, RuleContext world) {
        if (world.health().equals(RoomHealth.SOUND)) {
            throw world.reject(
                    RoomLifecycle.exists(world) || Placement.isEngines(world.room())
                            ? "the room is not quarantined"
                            : RoomLifecycle.NO_SUCH_ROOM);
        }
        if (world.health().isQuarantined() && world.health().lastStrikeMicros() >= Cuts.micros(release.knownCut)) {
            throw world.reject("the room has been quarantined since this release was sent");
        }
        restore(world);
    }

    static void delete(RuleContext world) {
        if (!world.has(RoomLifecycle.OCCUPANCY, RoomLifecycle.ROOM)
                && !world.health().isQuarantined()) {
            throw world.reject(RoomLifecycle.NO_SUCH_ROOM);
        }
        RoomLifecycle.delete(Revocations.Cause.DELETED, world);
        restore(world);
    }

    /** Makes the room sound, and has its parked messages and timers fire at once, in their order. */
    private static void restore(RuleContext world) {
        world.setHealth(RoomHealth.SOUND);
        NavigableMap<Stamp, Row> parked = new TreeMap<>();
        NavigableMap<Stamp, Row> messages = new TreeMap<>();
        for (Row row : world.buffer.scan(Key.TIMERS, null)) {
            Stamp due = TimerRow.dueOf(requireNonNull(row.value()));
            if (isParked(due, world.stamp.micros())) {
                if (Envelope.isIncoming(row.key())) {
                    messages.put(Envelope.of(row.key()).due(), row);
                } else {
                    parked.put(due, row);
                }
            }
        }
        // No stamp lies between a command's and these, so no newer message can overtake them.
        Stamp now = world.stamp;
        long branch = 0;
        for (Row row : messages.values()) {
            world.setTimer(
                    row.key(),
                    TimerRow.of(requireNonNull(row.value()))
                            .at(new Stamp(now.micros(), now.mirror(), now.sequence(), ++branch)));
        }
        long delayMicros = RuleContext.MIN_DELAY_MICROS;
        for (Row row : parked.values()) {
            world.setTimer(row.key(), TimerRow.of(requireNonNull(row.value())).at(world.childStamp(delayMicros++)));
        }
    }
}
