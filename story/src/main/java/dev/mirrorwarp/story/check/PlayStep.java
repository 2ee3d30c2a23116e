package dev.mirrorwarp.story.check;

import dev.mirrorwarp.story.stage.Commands.Act;
import dev.mirrorwarp.story.stage.Commands.Verb;

/** One thing that the players can do. */
public sealed interface PlayStep {
    default boolean is(Verb verb) {
        return this instanceof Click click && click.act.verb() == verb;
    }

    /** Whether a player parts with an item of their own accord. */
    default boolean isParting() {
        return is(Verb.DROP) || is(Verb.GIVE);
    }

    /** A player steps into a role. */
    record StepIn(String role) implements PlayStep {}

    record Click(String role, Act act) implements PlayStep {}

    /** Everyone waits until an agent or a beat has changed something. */
    record Wait() implements PlayStep {}
}
