package dev.mirrorwarp.wire;

/** When a room's steps are. Tick {@code n} is at {@code n / perSecond} seconds of game time, rounded up to a microsecond. */
public record Ticks(int perSecond) {
    public long microsOf(long tick) {
        return -Math.floorDiv(-tick * 1_000_000, perSecond);
    }

    /** The last tick at or before a time. */
    public long at(long micros) {
        return Math.floorDiv(micros * perSecond, 1_000_000);
    }

    public long after(long micros) {
        return at(micros) + 1;
    }

    /** How many ticks it takes to cover a length of time. */
    public long covering(long micros) {
        return after(micros - 1);
    }
}
