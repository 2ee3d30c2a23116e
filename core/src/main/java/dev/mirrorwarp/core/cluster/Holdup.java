package dev.mirrorwarp.core.cluster;

import java.util.Locale;

/**
 * What keeps cuts from becoming final, or commands from being taken.
 *
 * @param mirror where the trouble is, or empty if it is the whole mesh's
 * @param subject the room, or the mirror at the link's other end. It is empty if there is none, or the room is withheld
 */
public record Holdup(Cause cause, String mirror, String subject) {
    /** Of several, the first is the most likely to explain the others. */
    public enum Cause {
        NO_MAJORITY,
        NO_WORLD,
        SILENT,
        JOINING,
        LOADING,
        DISK,
        RULES,
        NO_LEADER,
        DIVERGED,
        RULING,
        FULL_LINK,
        MISSING_EVENTS,
        ROUND;

        /** For a metric. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The same without a room's name, which may hold a player's id or a private code. */
    public Holdup withoutRoom() {
        return switch (cause) {
            case LOADING, RULES, RULING -> new Holdup(cause, mirror, "");
            default -> this;
        };
    }

    public String describe() {
        String room = subject.isEmpty() ? "a room" : "room \"" + subject + "\"";
        return switch (cause) {
            case NO_MAJORITY -> mirror + " is not in touch with a majority of the mirrors";
            case NO_LEADER -> "the mirrors have no leader, for which a majority must have their own disks";
            case SILENT -> mirror + " is not heard by " + subject;
            case JOINING -> mirror + " is still copying the world";
            case NO_WORLD -> "the mesh waits for a disk with the latest world, such as that of " + mirror;
            case LOADING -> mirror + " is still loading " + room;
            case DIVERGED -> "the world of " + mirror + " differs from another mirror's";
            case RULING -> room + " on " + mirror + " waits for the mesh to rule on its code";
            case DISK -> "the disk of " + mirror + " is slow";
            case RULES -> mirror + " cannot keep up with " + room;
            case FULL_LINK -> "the link from " + mirror + " to " + subject + " is full";
            case MISSING_EVENTS -> "events from " + subject + " are slow to reach " + mirror;
            case ROUND -> "the mirrors are changing epoch";
        };
    }
}
