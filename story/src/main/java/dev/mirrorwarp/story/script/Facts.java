package dev.mirrorwarp.story.script;

import java.util.Optional;

/** What conditions ask about. A thing is a person or an item. */
public interface Facts {
    /** Empty if the thing is offstage. A carried item is where its holder is. */
    Optional<String> placeOf(String thing);

    boolean holds(String person, String item);

    boolean isDestroyed(String item);

    boolean hasBeen(String thing, String place);

    boolean hasHappened(String event);

    boolean isSet(String flag);

    int count(String counter);

    boolean isPlayed(String role);
}
