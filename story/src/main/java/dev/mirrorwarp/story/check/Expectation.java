package dev.mirrorwarp.story.check;

import dev.mirrorwarp.story.script.Condition;
import org.jspecify.annotations.Nullable;

/** Something that an author expects to happen in some performance, because they wrote it. */
final class Expectation {
    final int line;

    /** The warning for when it never happens. */
    final String complaint;

    /** What brings it nearer, for the search to steer by. */
    final Condition hint;

    /** Who "you" is in the hint, or empty for any player. */
    final String actor;

    /** What has to happen first. If that never does, its warning is enough. */
    final @Nullable Expectation premise;

    boolean met;

    /** Whether it may be waiting for a player to leave, which the search's never do. */
    boolean mayNeedALeaver;

    /** Whether a search has steered towards it. */
    boolean sought;

    Expectation(int line, String complaint, Condition hint, String actor, @Nullable Expectation premise) {
        this.line = line;
        this.complaint = complaint;
        this.hint = hint;
        this.actor = actor;
        this.premise = premise;
    }

    /** Whether it is still to be met, and could be. */
    boolean isOpen() {
        return !met && (premise == null || premise.met);
    }
}
