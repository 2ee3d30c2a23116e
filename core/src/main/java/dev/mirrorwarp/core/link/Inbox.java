package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Placeholder;
import org.jspecify.annotations.Nullable;

/** Where a link delivers. Each event comes once, in any order. */
public interface Inbox {
    /** {@code superseded} stands for an event that has come before, whole or as a placeholder, and that this one supersedes. */
    void event(Event event, @Nullable Placeholder superseded);

    /** An event that has not come is superseded. It may come later, or only if it is fetched. */
    void placeholder(Placeholder placeholder);

    void progress(int mirror, CutProgress progress);
}
