package dev.mirrorwarp.football;

/**
 * What a player is pressing.
 *
 * @param steer from -1 for left to 1 for right
 * @param throttle from -1 for reverse to 1
 * @param dash a tap throws the car forward
 */
public record Stick(float steer, float throttle, boolean dash) {
    public static final Stick RELEASED = new Stick(0, 0, false);

    /** This runs on whatever a client sends, so a modified one drives no faster. */
    public Stick {
        steer = Math.max(-1, Math.min(1, steer));
        throttle = Math.max(-1, Math.min(1, throttle));
    }
}
