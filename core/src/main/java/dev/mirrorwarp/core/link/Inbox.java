package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Event;
import dev.mirrorwarp.core.event.Placeholder;

/** Where a link delivers. Each event comes once, in any order. */
public interface Inbox {
    void event(Event event);

    /** An event is superseded. It may have come already, or come later, or come only if it is fetched. */
    void superseded(Placeholder placeholder);

    void progress(int mirror, CutProgress progress);
}
