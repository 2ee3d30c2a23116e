package dev.mirrorwarp.core.room.shedding;

import dev.mirrorwarp.core.room.timeline.Entry;
import org.jspecify.annotations.Nullable;

/** The waiting events, in the order in which a policy takes them up. */
interface WaitingQueue {
    void add(Entry entry);

    /** An entry, which may be waiting, has become obsolete. */
    void superseded(Entry entry);

    @Nullable
    Entry oldest();

    /** The entry to take up next. There must be one. */
    Entry next();

    /** Removes what {@link #next} gave, and returns false if it has gone since. */
    boolean take(Entry next);

    /** Removes the oldest obsolete entry that a policy can reach, if there is one. */
    @Nullable
    Entry takeObsolete();

    /** Removes the oldest valid entry that a policy can reach, if there is one. */
    @Nullable
    Entry takeValid();

    int size();
}
