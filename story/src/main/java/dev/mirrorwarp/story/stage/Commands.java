package dev.mirrorwarp.story.stage;

/** What a page sends. */
public final class Commands {
    private Commands() {}

    /** Claims a role. */
    public record Choose(String role) {}

    /** Steps on stage. A player learns the ticket only once their claim is final, so a rival never glimpses the role. */
    public record Enter(int ticket) {}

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

    /** An action that only puts items somewhere. It is an overwrite. The home fills in the role. */
    public record Move(String action, String role) {}

    public record Say(String text) {}
}
