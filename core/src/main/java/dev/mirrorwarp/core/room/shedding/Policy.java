package dev.mirrorwarp.core.room.shedding;

/** Picks what leaves the backlog unrun. Whatever it picks, there is one history. */
public interface Policy {
    /** What a policy can do. An obsolete event is a superseded one; all others are valid. */
    interface Waiting {
        /** Skips the oldest obsolete event, and returns whether there was one. */
        boolean skipOne();

        /** Puts off the oldest valid event, and returns whether there was one. */
        boolean shedOne();

        default void skipAll() {
            while (skipOne()) {}
        }

        default void shedAll() {
            while (shedOne()) {}
        }
    }

    /**
     * Called as the next waiting event is taken up. That one then runs, unless the policy has removed it.
     *
     * @param delayMicros since its stamp, the wait included
     */
    void takeUp(long delayMicros, Waiting waiting);

    /**
     * Whether the next event is the one with the oldest stamp, and the only one that the policy can skip or shed.
     * In the papers it is the one that arrived first.
     */
    default boolean takesOldestFirst() {
        return false;
    }
}
