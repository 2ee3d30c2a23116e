package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.story.script.Deed;
import dev.mirrorwarp.story.script.Story;
import java.util.Optional;

/**
 * Hears what the rules do during one event, and changes no fact. In a performance it is the {@link Narrator}. The checker runs
 * the same rules with a listener of its own.
 */
public interface StageListener {
    /** A player has taken over a role that was on stage already. */
    default void tookOver(String role) {}

    /** {@code from} is empty for someone who was offstage. */
    default void walked(String person, Optional<String> from, boolean isFirstVisit) {}

    default void barred(String role, Story.Exit exit, Story.Lock lock) {}

    /** A role is about to leave the stage with its player. */
    default void leaving(String role) {}

    default void looked(String role, String item) {}

    default void took(String person, String item) {}

    default void dropped(String person, String item) {}

    default void gave(String person, String item, String receiver) {}

    /** A deed has handed someone an item. */
    default void received(String person, String item) {}

    default void spoke(String person, String text) {}

    default void asked(String role, String agent, Story.Action topic) {}

    /** An agent could not hand over what a topic promised. */
    default void withheld(String role, String agent, Story.Action topic, String item) {}

    default void chose(String role, Story.Action action) {}

    /** An act has lost a race. */
    default void missed(String role, Commands.Act act) {}

    /** An outcome has changed its counters, and is about to do its other deeds. */
    default void performing(Story.Outcome outcome, String you, String speaker) {}

    /** Wraps the doing of one of the author's deeds. */
    default void doing(Deed deed, Runnable change) {
        change.run();
    }

    /** An agent is at work on a goal that has no outcome. */
    default void pursued(Story.Goal goal) {}

    /** A beat's condition holds, so it happens now or after its wait. */
    default void triggered(Story.Beat beat) {}

    /** Nothing more follows from the last change, and the story goes on. */
    default void settled() {}

    default void ended(Story.Ending ending, String actor) {}
}
