package dev.mirrorwarp.story.script;

/** One change to a performance. A person's id may be {@link Story#YOU}. */
public sealed interface Deed {
    default boolean mentionsYou() {
        return false;
    }

    record Give(String item, String person) implements Deed {
        @Override
        public boolean mentionsYou() {
            return person.equals(Story.YOU);
        }
    }

    record Put(String item, String place) implements Deed {}

    record Send(String person, String place) implements Deed {
        @Override
        public boolean mentionsYou() {
            return person.equals(Story.YOU);
        }
    }

    /** Moves a person or an item to where you are. */
    record Bring(String thing) implements Deed {
        @Override
        public boolean mentionsYou() {
            return true;
        }
    }

    record Destroy(String item) implements Deed {}

    record Dismiss(String npc) implements Deed {}

    record Flag(String flag, boolean set) implements Deed {}

    record Add(String counter, int amount) implements Deed {}

    record Reset(String counter, int value) implements Deed {}
}
