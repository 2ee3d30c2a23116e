package dev.mirrorwarp.api;

/**
 * Names a thing that a rule made, or an effect. It is the same on every mirror and on every run of that rule, and ids
 * sort by age.
 *
 * @param micros the game time of the event that made it
 * @param serial tells apart the ids of one instant
 */
public record Id(long micros, long serial) implements Comparable<Id> {
    @Override
    public int compareTo(Id other) {
        return micros != other.micros ? Long.compare(micros, other.micros) : Long.compare(serial, other.serial);
    }

    @Override
    public String toString() {
        return Long.toString(micros, 36) + "-" + Long.toUnsignedString(serial, 36);
    }
}
