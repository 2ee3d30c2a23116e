package dev.mirrorwarp.bench.colyseus;

/** The precision at which both servers send positions. It is that of {@code coordinate} in {@code serve.js}: 16 bits. */
public final class SharedGrid {
    /** Positions are from 0 to this. */
    public static final int SIZE = 1_000;

    public static final double SPACING = SIZE / 65_535.0;

    private SharedGrid() {}

    /** The nearest coordinate that a client can be sent. */
    public static float round(float coordinate) {
        return (float) (Math.round(coordinate / SPACING) * SPACING);
    }
}
