package dev.mirrorwarp.football;

/** {@code kickOffSteps} counts down after a goal, and is 0 while the ball is in play. */
public record Ball(float x, float y, float vx, float vy, int kickOffSteps) {
    public static final double RADIUS = 1.1;
    public static final Ball ON_THE_SPOT = new Ball(0, 0, 0, 0, 0);
}
