package dev.mirrorwarp.story.stage;

import dev.mirrorwarp.story.script.Deed;
import java.util.List;

/** What a page sends. */
public final class Commands {
    private Commands() {}

    /** Asks for the playbill, which a performance from 0.1.0 lacks until someone joins it anew. */
    public record Open() {}

    /** Claims a role. */
    public record Choose(String role) {}

    /** Steps on stage. A player learns the ticket only once their claim is final, so a rival never glimpses the role. */
    public record Enter(int ticket) {}

    /** Gives up a role, so that a newcomer can take it. */
    public record Release(String role) {}

    public enum Verb {
        GO,
        LOOK,
        TAKE,
        DROP,
        GIVE,
        ASK,
        DO,
        /** Sent as a {@link Move}. */
        MOVE
    }

    /**
     * One of the choices in a scene.
     *
     * @param whom empty unless the verb needs a person */
    public record Act(Verb verb, String what, String whom) {}

    /**
     * An action that only puts items somewhere. It is an overwrite, so its rule cannot read the story. The home fills in all
     * but the action.
     *
     * @param awaited whether a condition asks if it happened
     */
    public record Move(String action, String role, List<Deed.Put> puts, boolean awaited) {
        public Move(String action, String role) {
            this(action, role, List.of(), false);
        }
    }

    public record Say(String text) {}
}
