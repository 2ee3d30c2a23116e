package dev.mirrorwarp.football;

/**
 * Lengths are in metres from the centre spot, with y downwards.
 *
 * @param heading in radians clockwise from the x axis. It counts whole turns too, so that it can be blended like any number
 * @param rechargeSteps until it can dash again
 */
public record Car(float x, float y, float vx, float vy, float heading, int rechargeSteps) {
    public static final double RADIUS = 1.4;
}
