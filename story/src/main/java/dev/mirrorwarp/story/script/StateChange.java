package dev.mirrorwarp.story.script;

/** One change to a performance. A person's id may be {@link Story#YOU}. */
public sealed interface StateChange {
    default boolean mentionsYou() {
        return false;
    }

    record Give(String item, String person) implements StateChange {
        @Override
        public boolean mentionsYou() {
            return person.equals(Story.YOU);
        }
    }

    record Put(String item, String place) implements StateChange {}

    record Send(String person, String place) implements StateChange {
        @Override
        public boolean mentionsYou() {
            return person.equals(Story.YOU);
        }
    }

    /** Moves a person or an item to where you are. */
    record Bring(String thing) implements StateChange {
        @Override
        public boolean mentionsYou() {
            return true;
        }
    }

    record Destroy(String item) implements StateChange {}

    record Dismiss(String npc) implements StateChange {}

    record Flag(String flag, boolean set) implements StateChange {}

    record Add(String counter, int amount) implements StateChange {}

    record Reset(String counter, int value) implements StateChange {}
}
