package dev.mirrorwarp.sim;

/**
 * The computer under one mirror.
 *
 * @param clockOffsetMicros what its clock reads at the start, 0 or more
 * @param clockDrift how much faster than true time its clock runs: 1e-4 is 100 parts per million
 * @param costMicros the time that one rule run takes. Sending and receiving take none
 */
public record Machine(long clockOffsetMicros, double clockDrift, long costMicros) {
    public static final Machine IDEAL = new Machine(0, 0, 0);

    public Machine withCostMicros(long costMicros) {
        return new Machine(clockOffsetMicros, clockDrift, costMicros);
    }

    /** What its clock reads, this long after the start. */
    public long clockMicros(long elapsedMicros) {
        return clockOffsetMicros + elapsedMicros + (long) Math.floor((double) elapsedMicros * clockDrift);
    }
}
