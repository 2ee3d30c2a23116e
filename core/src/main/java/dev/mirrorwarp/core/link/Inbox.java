package dev.mirrorwarp.core.link;

import dev.mirrorwarp.core.event.Placeholder;

/** Where a link delivers. Each event comes once, in any order. */
public interface Inbox {
    /** If it supersedes another, that one has come before, or comes next as a placeholder. */
    void event(EncodedEvent event);

    /** An event that has not come is superseded. It may come later, or only if it is fetched. */
    void placeholder(Placeholder placeholder);

    void progress(int mirror, CutProgress progress);
}
