package dev.mirrorwarp.football;

/** Blue defends the goal on the left. */
public enum Team {
    BLUE,
    ORANGE;

    /** The sign of x at the goal that it attacks. */
    public int direction() {
        return this == BLUE ? 1 : -1;
    }
}
