package dev.mirrorwarp.lab.replay;

/**
 * A time in which a mirror served no players, or could not reach the others. It ends when the mirror serves again.
 *
 * @param fromMicros since the match began, as is {@code toMicros}
 * @param ended false if it lasted to the match's end, which {@code toMicros} then is
 */
public record Outage(String mirror, Cause cause, long fromMicros, long toMicros, boolean ended) {
    /** From the mildest to the gravest. An outage has the gravest of those that it went through. */
    public enum Cause {
        OUT_OF_THE_MESH("evicted, or without a majority"),
        CUT_OFF("cut off"),
        CRASHED("crashed");

        final String label;

        Cause(String label) {
            this.label = label;
        }
    }

    boolean overlaps(long startMicros, long endMicros) {
        return fromMicros < endMicros && startMicros < toMicros;
    }
}
