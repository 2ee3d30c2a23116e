package dev.mirrorwarp.core.event;

/** Where the cuts are. Cut {@code n} holds every event stamped before {@code n} intervals; cut 0 is the empty world. */
public final class Cuts {
    public static final long INTERVAL_MICROS = 200_000;

    private Cuts() {}

    public static long micros(long cut) {
        return cut * INTERVAL_MICROS;
    }

    /** The latest cut at or before a time. */
    public static long reachedAt(long micros) {
        return Math.floorDiv(micros, INTERVAL_MICROS);
    }
}
